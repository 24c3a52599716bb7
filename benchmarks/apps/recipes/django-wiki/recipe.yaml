toolkit: Bootstrap
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 wiki==0.12.1
  cp "$RECIPE"/{settings,urls}.py . && cd state
  export PYTHONPATH="$APP" DJANGO_SETTINGS_MODULE=settings
  ../venv/bin/django-admin migrate && ../venv/bin/django-admin shell < "$RECIPE/seed.py"
serve: |
  export PYTHONPATH="$APP" DJANGO_SETTINGS_MODULE=settings
  exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks "127.0.0.1:$PORT"
starts: [/, /bread/, /_dir/]
sign_in:
  path: /_accounts/login/
  user: admin
  user_field: "#id_username"
  button: button[name=save_changes]
keep_out: a[href*="/_accounts/"], footer
