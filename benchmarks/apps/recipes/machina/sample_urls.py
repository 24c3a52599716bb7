"""The forum, and Django's administration for its sign-in form."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [path("admin/", admin.site.urls), path("", include("machina.urls"))]
