toolkit: Bootstrap 3
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 calibreweb==0.6.27
  cd state
  CALIBRE_DBPATH=$PWD ../venv/bin/python "$RECIPE/seed.py"
serve: |
  "$PYTHON" -c "import sqlite3; sqlite3.connect('app.db').executescript('UPDATE settings SET config_port = $PORT')"
  export CALIBRE_DBPATH=$STATE CACHE_DIRECTORY=$STATE/cache
  exec "$APP/venv/bin/cps" -i 127.0.0.1
starts: [/, /book/2, /admin/book/5, /table]
sign_in: {path: /login, user: demo, user_field: "#username", button: "button[name=submit]"}
# The administration restarts and updates the server. Metadata and covers are fetched from elsewhere.
keep_out: >-
  #logout, #top_admin, #top_user, #nav_about, #get_meta, #cover_url, #sendbtn, button[name=forgot]
# The remembered sorting and columns.
chatter: /ajax/(view|table_settings)
