"""A conference's pretalx, as in production but for the mail and the static files."""

import os

import django_defaults

os.environ.update(
    PRETALX_DEBUG="False",
    PRETALX_DATA_DIR=os.getcwd(),
    PRETALX_SITE_URL=os.environ.get("ORIGIN", "http://127.0.0.1"),
    PRETALX_FILESYSTEM_STATIC=os.path.abspath("static"),
)

from pretalx.settings import *  # noqa: E402

EMAIL_BACKEND = django_defaults.EMAIL_BACKEND
PASSWORD_HASHERS = django_defaults.PASSWORD_HASHERS
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = True
# The tables are made straight from the models, which is much quicker.
MIGRATION_MODULES = {app.split(".apps.")[0].split(".")[-1]: None for app in INSTALLED_APPS}
