toolkit: Tailwind CSS
single_page: false
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 bugsink==2.6.2 django==5.2.20
  # Only with its year can a current date be told from a fixed one.
  sed -i 's/date:"j M/& Y/g' venv/lib/*/site-packages/{events,issues}/templates/*/*.html
  cp "$RECIPE/sample_settings.py" venv/lib/*/site-packages/
  export STATE=$APP/state PORT=0 DJANGO_SETTINGS_MODULE=sample_settings
  venv/bin/django-admin migrate --verbosity 0
  venv/bin/python -c "import django, runpy; django.setup(); runpy.run_path('$RECIPE/seed.py')"
serve: |
  export DJANGO_SETTINGS_MODULE=sample_settings
  exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks --nostatic "127.0.0.1:$PORT"
starts:
  - /issues/1/
  - /issues/issue/00000000-0000-0000-0000-000000000001/history/
  - /issues/issue/00000000-0000-0000-0000-000000000002/event/last/
  - /projects/
  - /projects/2/edit/
# Without `next`, the form has too few texts to count as loaded.
sign_in: {path: "/accounts/login/?next=/", user: demo, user_field: "[name=username]", button: "form button"}
# Alerts go to other servers, and tokens are random. An event's other formats are not pages.
# Members are invited by mail.
keep_out: >-
  a[href*="/alerts/"], a[href*="/bsmain/"], a[href*="/sdk-setup/"], a[href^="/api/"], a[href^="/events/"],
  a[href$="/md/"], a[href*="password"], form[action*="/logout"], [name=language], a[href*="/members/"]
