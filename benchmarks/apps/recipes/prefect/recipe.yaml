toolkit: Radix
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 prefect==3.9.8
  set -a; . "$RECIPE/settings.sh"; set +a
  PREFECT_HOME="$APP/state" venv/bin/python "$RECIPE/seed.py"
serve: |
  set -a; . "$RECIPE/settings.sh"; set +a
  export PREFECT_HOME="$STATE" PREFECT_SERVER_UI_API_URL="http://127.0.0.1:$PORT/api"
  export PREFECT_SERVER_DATABASE_MIGRATE_ON_START=false PREFECT_SERVER_REGISTER_BLOCKS_ON_START=false
  # With no background services, nothing is scheduled and no automation fires.
  export PREFECT__SERVER_WEBSERVER_ONLY=1
  exec "$APP/venv/bin/uvicorn" --factory prefect.server.api.server:create_app --host 127.0.0.1 --port "$PORT"
starts: [/v2/variables, /v2/deployments, /v2/concurrency-limits, /v2/work-pools]
# The footer switches to the old UI. Blocks describe other services, and a new pool's page asks GitHub for their kinds.
keep_out: '[data-sidebar=footer], a[href*="/blocks"], a[href$="/work-pools/create"], .cm-editor'
chatter: /api/(ui/|.*/(filter|count|count-by/\w+|paginate|history|lateness)$)
