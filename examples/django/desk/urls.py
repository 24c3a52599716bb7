from django.contrib import admin
from django.urls import path

from desk.models import Ticket

admin.site.site_header = "Help desk"
admin.site.register(Ticket, list_display=["subject", "reporter", "urgent"], search_fields=["subject"])

urlpatterns = [path("desk/", admin.site.urls)]
