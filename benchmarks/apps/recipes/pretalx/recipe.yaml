toolkit: Bootstrap
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 pretalx==2025.2.2
  STATE=$APP/state PORT=0
  . "$RECIPE/settings.sh"
  venv/bin/django-admin migrate --verbosity 0
  venv/bin/python -c "import django, runpy; django.setup(); runpy.run_path('$RECIPE/seed.py')"
serve: |
  . "$RECIPE/settings.sh"
  exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks "127.0.0.1:$PORT"
starts:
  - /orga/event/garden/submissions/
  - /orga/event/garden/submissions/new
  - /orga/event/garden/cfp/tracks/
  - /orga/event/garden/schedule/rooms/
sign_in:
  path: /orga/login/
  user: demo@example.com
  user_field: "#id_login_email"
  password_field: "#id_login_password"
  button: "#auth-form button.btn-success"
# Tokens, access codes and the mail server. The schedule's editor is for dragging, and is not built.
keep_out: >-
  form[action*="logout"], a[href^="/orga/me"], a[href*="/access-codes"], a[href*="/settings/mail"],
  a[href*="/reset"], a[href$="/schedule/"], a[href*="/plugins"], a[href^="/api"], a[href*="/feed"], #id_custom_domain
