"""A small firm's to-do lists."""

from django_defaults import *

INSTALLED_APPS = ["dal", "dal_select2", *INSTALLED_APPS, "django.contrib.sites", "todo"]
STATICFILES_DIRS = [
    (name, os.path.join(os.environ["WORK"], "node_modules", name, "dist")) for name in ("bootstrap", "jquery")
]
USE_TZ = False
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/todo/"
TODO_DEFAULT_LIST_SLUG = "tickets"
TODO_PUBLIC_SUBMIT_REDIRECT = "todo:lists"
