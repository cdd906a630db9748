"""A community theatre's handbook, made of django-wiki."""

from django_defaults import *

PLUGINS = ["attachments", "editsection", "globalhistory", "help", "links", "macros", "notifications"]
INSTALLED_APPS += ["django.contrib.sites", "django.contrib.humanize", "django_nyt", "mptt", "sekizai", "sorl.thumbnail"]
INSTALLED_APPS += ["wiki", *(f"wiki.plugins.{name}" for name in PLUGINS)]
CONTEXT_PROCESSORS += ["sekizai.context_processors.sekizai"]
LOGIN_REDIRECT_URL = "/"
WIKI_CACHE_TIMEOUT = 0  # a cached article would outlive the restoring of the database
