"""Kiwi's own settings, with SQLite and without mail."""

import os

from tcms.settings.product import *  # noqa: F403

DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{os.environ['STATE']}/kiwi.db"}}
MEDIA_ROOT = f"{os.environ['STATE']}/uploads"
SECRET_KEY = "sample"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EXTERNAL_BUG_TRACKERS: list[str] = []
