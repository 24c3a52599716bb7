toolkit: React
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --compile-bytecode --exclude-newer 2027-01-02 label-studio==1.23.2
  . "$RECIPE/settings.sh"
  BASE_DATA_DIR="$APP/state" venv/bin/python "$RECIPE/seed.py"
serve: |
  . "$RECIPE/settings.sh"
  BASE_DATA_DIR="$STATE" exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks "127.0.0.1:$PORT"
starts: [/projects/, /projects/1/settings, /projects/2/data]
sign_in: {path: /user/login/, user: demo@example.com, user_field: "#email", button: "button[type=submit]"}
# Tips change at random. Models, storages and webhooks connect elsewhere, and tokens are secrets.
keep_out: >-
  [class*=heidy], .CodeMirror, a[href*="/ml"], a[href*="/storage"], a[href*="/webhooks"], a[href*="/user/account"],
  a[href*="/organization"]
chatter: /__lsa|/validate|/sample-task
