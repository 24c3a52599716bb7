toolkit: Bootstrap
single_page: false
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 supysonic==0.7.9
  cp "$RECIPE/supysonic.conf" state/
  cd state
  HOME=$PWD ../venv/bin/python "$RECIPE/seed.py"
serve: |
  exec "$APP/venv/bin/flask" --app supysonic.web:create_application run --host 127.0.0.1 --port "$PORT"
starts: [/playlist, /user, /user/add, /user/me]
sign_in: {path: /user/login, user: demo, user_field: "#user", button: "form [type=submit]"}
# A new folder would be one of this machine, and exports are downloads. ListenBrainz is another server.
keep_out: >-
  a[href$="/logout"], a[href="/folder/add"], a[href^="/folder/scan"], [data-bs-target="#confirm-export"],
  #listenbrainz, [formaction*="/listenbrainz/"], #lastfm
