toolkit: Vue
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 piccolo-admin==1.14.0 aiosqlite==0.21.0 uvicorn==0.34.3
  cp "$RECIPE/app.py" . && venv/bin/python -m compileall app.py
  cd state && ../venv/bin/python ../app.py
serve: exec "$APP/venv/bin/uvicorn" app:app --app-dir "$APP" --host 127.0.0.1 --port "$PORT"
starts: ["/#/movie", "/#/director"]
sign_in:
  path: /#/login
  user: admin
  user_field: input[name=username]
  button: button[data-uitest=login_button]
keep_out: "#user, a[title=Translations]"
