toolkit: Spirit's own
single_page: false
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 django-spirit==0.14.3 django==5.2.20
  # A new post's age, such as "3s", would differ from run to run.
  sed -i 's/if not delta.seconds:/if delta.seconds < 3600:/' venv/lib/*/site-packages/spirit/core/tags/time.py
  # So would the clock's "p.m." in the preferences.
  sed -i 's/defaultfilters.time(now)/defaultfilters.time(now, "H:i")/' venv/lib/*/site-packages/spirit/user/forms.py
  PATH=$APP/venv/bin:$PATH spirit startproject forum
  cp "$RECIPE/sample_settings.py" forum/
  export STATE=$APP/state PYTHONPATH=$APP/forum DJANGO_SETTINGS_MODULE=sample_settings
  cd forum
  "$APP/venv/bin/django-admin" migrate --verbosity 0
  "$APP/venv/bin/django-admin" createcachetable
  "$APP/venv/bin/python" -c "import django, runpy; django.setup(); runpy.run_path('$RECIPE/seed.py')"
  "$APP/venv/bin/django-admin" rebuild_index --noinput --verbosity 0
serve: |
  export PYTHONPATH=$APP/forum DJANGO_SETTINGS_MODULE=sample_settings
  exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks --insecure "127.0.0.1:$PORT"
starts: [/, /topic/publish/, /topic/1/when-to-sow-carrots/, /st/admin/category/, /user/]
sign_in: {path: /user/login/, user: demo, user_field: "#id_username", button: "[name=post]"}
# Images and sharing lead to other sites. The account's keys are changed by mail.
keep_out: >-
  a[href*="/logout/"], a[href*="password"], a[href*="/email-change/"], a[href*="/resend-activation/"],
  .js-box-image, [data-related^=".js-share"]
# How far a topic has been read.
chatter: /comment/bookmark/
