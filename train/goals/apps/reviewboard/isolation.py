"""Keeps each run apart from the last one, and from other hosts."""

from collections.abc import Callable

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from reviewboard.admin.widgets import NewsWidget, admin_widgets_registry

View = Callable[[HttpRequest], HttpResponse]


def middleware(respond: View) -> View:
    admin_widgets_registry.unregister(NewsWidget)  # it reads a feed from the makers' site
    seen = None

    def forget_after_restore(request: HttpRequest) -> HttpResponse:
        """Empties the cache when the database has been restored, which changes its schema version."""
        nonlocal seen
        with connection.cursor() as cursor:
            version = cursor.execute("pragma schema_version").fetchone()
        if version != seen:
            seen = version
            cache.clear()
        return respond(request)

    return forget_after_restore
