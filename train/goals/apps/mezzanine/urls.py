"""The site and its admin."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView
from mezzanine.core.templatetags import mezzanine_tags

# Commenters' pictures would come from Gravatar.
mezzanine_tags.gravatar_url = mezzanine_tags.register.simple_tag(lambda *_, **__: "data:,", name="gravatar_url")

admin.autodiscover()
urlpatterns = [
    path("admin/", include(admin.site.urls)),
    path("", TemplateView.as_view(template_name="index.html"), name="home"),
    path("", include("mezzanine.urls")),
]
