toolkit: Ant Design
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 fastadmin==0.2.22 fastapi==0.115.12 \
    tortoise-orm==0.25.1 aiosqlite==0.21.0 uvicorn==0.34.3 jinja2==3.1.6
  cp "$RECIPE/app.py" . && venv/bin/python -m compileall app.py
  cd state && ../venv/bin/python ../app.py
serve: |
  export ADMIN_USER_MODEL=User ADMIN_USER_MODEL_USERNAME_FIELD=username ADMIN_SECRET_KEY=sample-key
  exec "$APP/venv/bin/uvicorn" app:app --app-dir "$APP" --host 127.0.0.1 --port "$PORT"
starts: ["/admin/#/list/Event", "/admin/#/list/Venue", "/admin/#/list/Speaker"]
sign_in:
  path: /admin/#/sign-in
  user: admin
  user_field: input[id$=username]
  button: button[type=submit]
# The account's menu, and the table of accounts.
keep_out: header .ant-menu, .ant-menu-item[data-menu-id$=-User]
