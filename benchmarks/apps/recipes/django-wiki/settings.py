"""A site that holds nothing but django-wiki."""

SECRET_KEY = "sample"
DEBUG = True
SITE_ID = 1
ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
LOGIN_REDIRECT_URL = "/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "wiki.db"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
_BUILT_IN = ("auth", "contenttypes", "sessions", "messages", "staticfiles", "sites", "humanize")
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in _BUILT_IN),
    *("django_nyt", "mptt", "sekizai", "sorl.thumbnail", "wiki"),
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
_PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django.template.context_processors.request",
    "sekizai.context_processors.sekizai",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _PROCESSORS},
    }
]
