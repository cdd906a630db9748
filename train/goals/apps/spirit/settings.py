"""A cycling club's forum, made of Spirit."""

from django_defaults import *

PARTS = """core admin search user user.admin user.auth category category.admin topic topic.admin topic.favorite
    topic.moderate topic.notification topic.private topic.unread comment comment.bookmark comment.flag
    comment.flag.admin comment.history comment.like comment.poll"""
INSTALLED_APPS += ["django.contrib.humanize", *(f"spirit.{part}" for part in PARTS.split()), "djconfig", "haystack"]
MIDDLEWARE += ["spirit.user.middleware.TimezoneMiddleware", "djconfig.middleware.DjConfigMiddleware"]
CONTEXT_PROCESSORS += ["djconfig.context_processors.config"]
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": None}
    for name in ("default", "st_rate_limit")
}
HAYSTACK_CONNECTIONS = {
    "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": os.path.abspath("index")}
}
LANGUAGE_CODE = "en"
LOGIN_URL = "spirit:user:auth:login"
LOGIN_REDIRECT_URL = "spirit:index"
ST_SITE_URL = "http://127.0.0.1/"
ST_RATELIMIT_ENABLE = False  # its counts would outlive the restoring of the database
