"""A lending library, run from Django's admin."""

from django_defaults import *

INSTALLED_APPS += ["library"]
