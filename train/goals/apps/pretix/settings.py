"""An arts centre's pretix, as in production but for the mail and the static files."""

import os

import django_defaults

os.environ.update(
    PRETIX_DJANGO_DEBUG="False",
    PRETIX_PRETIX_DATADIR=os.getcwd(),
    PRETIX_PRETIX_URL=os.environ.get("ORIGIN", "http://127.0.0.1"),
)

from pretix.settings import *  # noqa: E402

EMAIL_BACKEND = django_defaults.EMAIL_BACKEND
PASSWORD_HASHERS = django_defaults.PASSWORD_HASHERS
COMPRESS_ENABLED = COMPRESS_OFFLINE = True
MIDDLEWARE.insert(0, "whitenoise.middleware.WhiteNoiseMiddleware")
WHITENOISE_AUTOREFRESH = True  # or it would list every file before it starts
# The tables are made straight from the models, which saves minutes.
MIGRATION_MODULES = {app.split(".")[-1]: None for app in INSTALLED_APPS} | dict.fromkeys(
    ["pretixbase", "pretixapi", "pretixhelpers", "pretixmultidomain"]
)
MIDDLEWARE.insert(0, "settings.one_user_agent")


def one_user_agent(respond):
    """pretix ties a session to its user agent, but here the harness signs in and a browser carries on."""

    def middleware(request):
        request.META["HTTP_USER_AGENT"] = "Mozilla/5.0"
        return respond(request)

    return middleware
