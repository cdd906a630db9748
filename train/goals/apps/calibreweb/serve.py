"""Serves Calibre-Web with no way out to other hosts, on databases that may be restored under it."""

import requests
from calibreweb.__main__ import main
from cps import app, ub


def refuse(*_: object, **__: object) -> None:
    raise requests.ConnectionError("this library is offline")


@app.before_request
def prepare() -> None:
    from cps import helper  # it cannot be imported until main has run

    helper.update_dir_structure = lambda *_, **__: False  # the books have no files to rename
    ub.session.expunge_all()  # remembered rows would outlive the restoring of the database


requests.Session.send = refuse  # the update check, and the fetching of covers and metadata
main()
