"""The lists, and a page to sign in at."""

from django.contrib.auth.views import LoginView
from django.urls import include, path

urlpatterns = [path("login/", LoginView.as_view()), path("todo/", include("todo.urls", namespace="todo"))]
