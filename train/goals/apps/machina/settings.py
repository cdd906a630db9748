"""A gardeners' forum, made of Machina."""

import os

from django_defaults import *
from machina import MACHINA_MAIN_STATIC_DIR, MACHINA_MAIN_TEMPLATE_DIR

PARTS = """forum forum_conversation forum_conversation.forum_attachments forum_conversation.forum_polls forum_feeds
    forum_moderation forum_search forum_tracking forum_member forum_permission"""
INSTALLED_APPS += ["mptt", "haystack", "widget_tweaks", "machina", *(f"machina.apps.{p}" for p in PARTS.split())]
MIDDLEWARE += ["machina.apps.forum_permission.middleware.ForumPermissionMiddleware"]
CONTEXT_PROCESSORS += ["machina.core.context_processors.metadata"]
TEMPLATES[0]["DIRS"] += [MACHINA_MAIN_TEMPLATE_DIR]
STATICFILES_DIRS = [os.path.abspath("static"), MACHINA_MAIN_STATIC_DIR.removesuffix("/machina/build")]
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"} for name in ("default", "machina_attachments")
}
HAYSTACK_CONNECTIONS = {
    "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": os.path.abspath("index")}
}
LOGIN_URL = "/admin/login/"
MACHINA_FORUM_NAME = "Allotment Talk"
MACHINA_DEFAULT_AUTHENTICATED_USER_FORUM_PERMISSIONS = ["can_see_forum", "can_read_forum"]
