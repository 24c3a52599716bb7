toolkit: Bootstrap
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 ihatemoney==7.2.1
  STATE=$APP/state venv/bin/python "$RECIPE/server.py" seed
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts: [/flat/, /flat/settle_bills, /flat/statistics]
sign_in:
  path: /authenticate
  user: flat
  user_field: input[name=id]
  button: form.form-horizontal button[type=submit]
keep_out: >-
  a[href^="/lang/"], #langMenuButton, form[action="/exit"], a[href="/exit"], input[type=password],
  form[action="/flat/delete"], a[href*="/export/"], a[href*="/feed/"]
