"""The site is nothing but its admin."""

from django.contrib import admin
from django.urls import path

admin.site.site_header = "Millbrook Library"
admin.site.site_url = None
urlpatterns = [path("admin/", admin.site.urls)]
