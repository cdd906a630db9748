"""The forum, and the admin, which is where people sign in."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [path("admin/", admin.site.urls), path("", include("machina.urls"))]
