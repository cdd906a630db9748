"""The mailing lists of a town's clubs."""

import core
from django_defaults import *

INSTALLED_APPS += [
    "django.contrib.sites",
    "django.contrib.humanize",
    "postorius",
    "django_mailman3",
    "django_gravatar",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
]
MIDDLEWARE += [
    "allauth.account.middleware.AccountMiddleware",
    "django_mailman3.middleware.TimezoneMiddleware",
    "postorius.middleware.PostoriusMiddleware",
]
CONTEXT_PROCESSORS += ["django_mailman3.context_processors.common", "postorius.context_processors.postorius"]
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGOUT_URL = "account_logout"
LOGIN_REDIRECT_URL = "list_index"
HYPERKITTY_ENABLE_GRAVATAR = False
MAILMAN_REST_API_URL = core.start()
MAILMAN_REST_API_USER = "postorius"
MAILMAN_REST_API_PASS = "only-for-loopback"
POSTORIUS_TEMPLATE_BASE_URL = f"http://127.0.0.1:{os.environ.get('PORT')}"
# A cache would outlive the restoring of the database.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
