"""The settings of a new Spirit project, with its data in the state and no mail."""

import os

from forum.settings.base import *  # noqa: F403
from forum.settings.base import HAYSTACK_CONNECTIONS

SECRET_KEY = "sample"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": f"{os.environ['STATE']}/forum.db",
        "OPTIONS": {"transaction_mode": "IMMEDIATE"},  # a page posts its bookmark beside other writes
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
HAYSTACK_CONNECTIONS["default"]["PATH"] = f"{os.environ['STATE']}/index"
MEDIA_ROOT = f"{os.environ['STATE']}/uploads"
LOGGING = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
ST_SITE_URL = "http://127.0.0.1"
ST_RATELIMIT_ENABLE = False  # or a quick replay would be refused
ST_UPLOAD_IMAGE_ENABLED = False
