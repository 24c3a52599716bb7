toolkit: Material-UI 4
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 aim==3.29.1
  venv/bin/python "$RECIPE/seed.py"
  export __AIM_UI_MOUNT_REPO_PATH__="$APP/state"
  venv/bin/alembic -c venv/lib/*/site-packages/aim/web/migrations/alembic.ini upgrade head
serve: |
  export __AIM_UI_MOUNT_REPO_PATH__="$STATE"
  exec "$APP/venv/bin/uvicorn" aim.web.run:app --host 127.0.0.1 --port "$PORT"
starts: [/tags, /runs, /]
# Queries are Python, and reports load it from elsewhere. The other explorers have nothing to show.
keep_out: >-
  .monaco-editor, .AutocompleteInput, .DashboardRight, .QuickStart, .AimIntegrations, [data-testid=switcher],
  .Sidebar a:not([href="/"], [href="/runs"], [href="/metrics"], [href="/bookmarks"], [href="/tags"])
chatter: /api/runs/.*(search|get-batch)
