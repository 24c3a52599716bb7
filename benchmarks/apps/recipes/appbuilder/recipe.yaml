toolkit: Bootstrap, Select2
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 flask-appbuilder==4.8.0 "setuptools<81"
  cp "$RECIPE/server.py" . && cd state && ../venv/bin/python ../server.py seed
serve: exec "$APP/venv/bin/python" "$APP/server.py" serve
starts: [/roomview/list/, /bookingview/list/]
sign_in:
  path: /login/
  user: admin
  user_field: "#username"
  button: input[type=submit]
keep_out: .navbar-right, a[href*="/users/"], a[href*="/roles/"], a[href*="permission"], a[href*="viewmenus"]
