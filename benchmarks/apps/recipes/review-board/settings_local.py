"""A site with SQLite, and without extensions."""

import os

LOCAL_ROOT = os.environ["STATE"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{LOCAL_ROOT}/data/reviews.db"}}
SECRET_KEY = "sample" * 9
DEBUG = False
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EXTENSIONS_ENABLED_BY_DEFAULT: list[str] = []
