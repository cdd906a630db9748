"""A town museum's site, made of Mezzanine."""

from django_defaults import *
from mezzanine.utils.conf import set_dynamic_settings

PARTS = ["boot", "conf", "core", "generic", "pages", "blog", "forms", "galleries"]
INSTALLED_APPS += ["django.contrib.redirects", "django.contrib.sites", *(f"mezzanine.{part}" for part in PARTS)]
MIDDLEWARE += [
    "mezzanine.core.request.CurrentRequestMiddleware",
    "mezzanine.core.middleware.RedirectFallbackMiddleware",
    "mezzanine.core.middleware.AdminLoginInterfaceSelectorMiddleware",
    "mezzanine.core.middleware.SitePermissionMiddleware",
    "mezzanine.pages.middleware.PageMiddleware",
]
CONTEXT_PROCESSORS += [
    "django.template.context_processors.static",
    "django.template.context_processors.media",
    "mezzanine.conf.context_processors.settings",
    "mezzanine.pages.context_processors.page",
]
ALLOWED_HOSTS = ["127.0.0.1"]
AUTHENTICATION_BACKENDS = ["mezzanine.core.auth_backends.MezzanineBackend"]
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
USE_I18N = USE_MODELTRANSLATION = False
USE_TZ = True
STATIC_ROOT = os.path.abspath("static")
PACKAGE_NAME_FILEBROWSER = "filebrowser_safe"
PACKAGE_NAME_GRAPPELLI = "grappelli_safe"
OPTIONAL_APPS = [PACKAGE_NAME_FILEBROWSER, PACKAGE_NAME_GRAPPELLI]
set_dynamic_settings(globals())
