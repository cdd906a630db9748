"""Serves FlaskBB on $PORT, with the current folder as its instance."""

import os
from pathlib import Path

import flaskbb
from flaskbb.app import create_app


class Config:
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{Path.cwd()}/forum.db"
    ALEMBIC = {"script_location": str(Path(flaskbb.__file__).parent / "migrations"), "version_locations": ""}
    SECRET_KEY = "a-key-for-loopback-only"
    WTF_CSRF_TIME_LIMIT = None
    SESSION_PROTECTION = None  # The browser is not the client that signed in.
    USE_DEFAULT_LOGGING = False
    RATELIMIT_ENABLED = False
    MAIL_SUPPRESS_SEND = True
    CELERY_CONFIG = {"task_always_eager": True, "broker_url": "memory://"}
    # The database is restored before every run, and neither a cache nor the search index would follow it.
    CACHE_TYPE = "NullCache"
    WHOOSHEE_DIR = str(Path.cwd() / "index")
    WHOOSHEE_ENABLE_INDEXING = __name__ != "__main__"


app = create_app(Config, instance_path=str(Path.cwd()))

if __name__ == "__main__":
    app.run("127.0.0.1", int(os.environ["PORT"]))
