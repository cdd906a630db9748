"""An office's help desk."""

from django_defaults import *

INSTALLED_APPS += ["django.contrib.sites", "django.contrib.humanize", "rest_framework", "helpdesk"]
HELPDESK_TEAMS_MODE_ENABLED = False
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/dashboard/"
