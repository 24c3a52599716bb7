toolkit: Angular Material
single_page: true
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 tensorboard==2.22.0
  venv/bin/python "$RECIPE/seed.py"
serve: |
  export TMPDIR=$STATE
  # The fast loader is a second server. The plain one can read all runs before it answers.
  exec "$APP/venv/bin/tensorboard" --logdir runs --host 127.0.0.1 --port "$PORT" \
    --load_fast false --reload_interval 0 --reload_task blocking
starts: [/, "/#timeseries", "/#scalars", "/#text"]
# The other dashboards have no data. The rest are downloads.
keep_out: >-
  plugin-selector mat-form-field, .download-links, tf-downloader, [aria-label*="download" i]
chatter: /data/plugin/|/experiment/
