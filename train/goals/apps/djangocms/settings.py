"""A botanic garden's site, made of django CMS and its blog."""

from django_defaults import *

INSTALLED_APPS = [
    "djangocms_admin_style",
    *INSTALLED_APPS,
    "django.contrib.sites",
    "django.contrib.redirects",
    "cms",
    "menus",
    "treebeard",
    "sekizai",
    "djangocms_text_ckeditor",
    "filer",
    "easy_thumbnails",
    "aldryn_apphooks_config",
    "parler",
    "taggit",
    "taggit_autosuggest",
    "meta",
    "sortedm2m",
    "djangocms_blog",
]
MIDDLEWARE += [
    "django.middleware.locale.LocaleMiddleware",
    "django.contrib.redirects.middleware.RedirectFallbackMiddleware",
    "cms.middleware.user.CurrentUserMiddleware",
    "cms.middleware.page.CurrentPageMiddleware",
    "cms.middleware.toolbar.ToolbarMiddleware",
]
CONTEXT_PROCESSORS += ["sekizai.context_processors.sekizai", "cms.context_processors.cms_settings"]
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
USE_TZ = True
X_FRAME_OPTIONS = "SAMEORIGIN"
CMS_TEMPLATES = [("page.html", "Standard page"), ("wide.html", "Full width")]
CMS_ENABLE_UPDATE_CHECK = CMS_ENABLE_HELP = False
CKEDITOR_SETTINGS = {"versionCheck": False}
THUMBNAIL_PROCESSORS = ["filer.thumbnail_processors.scale_and_crop_with_subject_location"]
META_SITE_PROTOCOL = "http"
META_USE_SITES = True
BLOG_AUTO_SETUP = BLOG_MULTISITE = BLOG_USE_PLACEHOLDER = BLOG_USE_RELATED = False
# A cache would outlive the restoring of the database.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
PARLER_ENABLE_CACHING = False
