toolkit: Tabler
single_page: false
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 starlette-admin==1.0.3 uvicorn==0.58.0 \
    "sqlalchemy[asyncio]==2.1.10"
  STATE=$APP/state venv/bin/python "$RECIPE/server.py" seed
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts: [/admin/room/list, /admin/building/list]
# Exports and imports leave the page.
keep_out: "[class*=export], [class*=import], [id*=export], [id*=import]"
