"""A test team's Kiwi TCMS."""

import inspect

import django_defaults
from tcms.settings.common import *

inspect.getargspec = inspect.getfullargspec  # gone from Python 3.11, but its RPC library still asks for it

DATABASES = django_defaults.DATABASES
EMAIL_BACKEND = django_defaults.EMAIL_BACKEND
PASSWORD_HASHERS = django_defaults.PASSWORD_HASHERS
MEDIA_ROOT = django_defaults.MEDIA_ROOT
# A cache would outlive the restoring of the database.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
