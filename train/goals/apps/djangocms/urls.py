"""The site and its admin."""

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path


def view_on_site(_: HttpRequest, kind: int, key: int) -> HttpResponse:
    """Stays on this host, where Django's own view would go to the site's domain."""
    return redirect(ContentType.objects.get_for_id(kind).get_object_for_this_type(pk=key))


urlpatterns = [
    path("admin/r/<int:kind>/<int:key>/", view_on_site),
    path("admin/", admin.site.urls),
    path("taggit_autosuggest/", include("taggit_autosuggest.urls")),
    path("", include("cms.urls")),
]
