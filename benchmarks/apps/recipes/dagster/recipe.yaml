toolkit: Blueprint
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 dagster{,-webserver}==1.13.33 time-machine
  echo "{telemetry: {enabled: false}, nux: {enabled: false}}" > state/dagster.yaml
  cp "$RECIPE/pipelines.py" .
  DAGSTER_HOME=$APP/state venv/bin/python -B "$RECIPE/seed.py"
# There is no daemon, so new runs stay in the queue.
serve: |
  export DAGSTER_HOME=$STATE
  exec "$APP/venv/bin/python" "$RECIPE/server.py" --host 127.0.0.1 --port "$PORT" \
    --python-file "$APP/pipelines.py" --working-directory "$APP"
starts: [/runs, /assets, /jobs, /automation]
# The server's configuration.
keep_out: 'a[href^="/deployment"], a[href^="/config"], a[href^="/health"]'
# Queries are posted too, and most are named so.
chatter: op=(\w*Query|AutoMaterializeSensorFlag|BackfillPartitions|CheckBackfill|Instance|ShouldShowNux|LogTelemetry)
