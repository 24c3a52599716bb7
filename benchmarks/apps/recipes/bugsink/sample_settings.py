"""Bugsink's settings for local use by one person, with nothing sent anywhere."""

import os

from bugsink.settings.default import *  # noqa: F403
from bugsink.settings.default import DATABASES

SECRET_KEY = "sample"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
TIME_ZONE = "UTC"
for name, database in DATABASES.items():
    database["NAME"] = f"{os.environ['STATE']}/{name}.db"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
SNAPPEA = {"TASK_ALWAYS_EAGER": True}
BUGSINK = {
    "BASE_URL": f"http://127.0.0.1:{os.environ['PORT']}",
    "SINGLE_USER": True,
    "SINGLE_TEAM": True,
    "USER_REGISTRATION": "CB_NOBODY",
    "PHONEHOME": False,
    "ALERTS_WEBHOOK_OUTBOUND_MODE": "allowlist_only",
    "INGEST_STORE_BASE_DIR": f"{os.environ['STATE']}/ingestion",
}
