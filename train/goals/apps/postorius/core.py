"""Serves the REST API of Mailman's core on loopback. No queue runner is started, so no mail ever leaves."""

import os
import threading
from typing import Any
from wsgiref.simple_server import make_server

from mailman.config import config
from mailman.core.initialize import initialize
from sqlalchemy import text


def record_decisions() -> None:
    """Notes what a moderator did with a held message, which otherwise shows only in the queues of mail."""
    from mailman.rest import post_moderation

    handle = post_moderation.handle_message

    def handle_and_record(mailing_list: Any, request: int, action: Any, *args: Any, **keywords: Any) -> None:
        handle(mailing_list, request, action, *args, **keywords)
        row = {"request": request, "action": action.name}
        config.db.store.execute(text("replace into decision values (:request, :action)"), row)

    post_moderation.handle_message = handle_and_record


def start() -> str:
    """Returns the address of the API."""
    initialize(os.path.join(os.environ["APP"], "mailman.cfg"))
    from mailman.model.messagestore import MessageStore
    from mailman.rest.wsgiapp import make_application

    # Held messages are files, which restoring the database would not bring back.
    MessageStore.delete_message = lambda *_: None
    record_decisions()
    server = make_server("127.0.0.1", 0, make_application())
    config.push("port", f"[webservice]\nport: {server.server_port}\n")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
