"""Serves Review Board together with its static files, which it leaves to a web server."""

import os

from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application
from django.views import static


class WithFiles(StaticFilesHandler):
    def serve(self, request):
        return static.serve(request, self.file_path(request.path), settings.STATIC_ROOT)


run("127.0.0.1", int(os.environ["PORT"]), WithFiles(get_wsgi_application()), threading=True)
