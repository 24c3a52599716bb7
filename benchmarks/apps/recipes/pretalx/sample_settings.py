"""pretalx's settings, for serving straight from the package and without mail."""

import random

from django.utils import crypto
from pretalx.settings import *  # noqa: F403
from pretalx.settings import STORAGES

EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = True

_chance, _random_string = random.Random(0), crypto.get_random_string


def _steady_string(length, allowed_chars=crypto.RANDOM_STRING_CHARS):
    """The short codes of new proposals and speakers show in addresses, so each run gets the same ones."""
    return (
        "".join(_chance.choices(allowed_chars, k=6)) if length == 6 else _random_string(length, allowed_chars)
    )


crypto.get_random_string = _steady_string
