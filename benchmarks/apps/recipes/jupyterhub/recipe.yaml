toolkit: React Bootstrap
single_page: true
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 jupyterhub==6.1.1
serve: exec "$APP/venv/bin/jupyterhub" --config "$RECIPE/settings.py"
starts: [/hub/admin, "/hub/admin#/groups"]
sign_in: {path: "/hub/login?next=/hub/admin", user: demo, user_field: "#username_input", button: "#login_submit"}
# Whatever starts or stops a server, or leaves the admin's pages. Tokens are random.
keep_out: >-
  #shutdown-button, .start-all, .stop-all, .start-button, .stop-button, a[href*="/spawn"], a[href*="/user/"],
  a[href$="/token"], a[href$="/home"], a[href$="/logout"], a[href="/hub/"]
