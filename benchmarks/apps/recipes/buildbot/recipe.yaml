toolkit: React Bootstrap
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 buildbot{,-www,-worker,-waterfall-view,-grid-view}==4.3.0
  venv/bin/buildbot create-master --relocatable state
  cp "$RECIPE/master.cfg" state/
  # Builders are numbered in the order of a set.
  SEEDING=1 PYTHONHASHSEED=0 PYTHONPATH=$PROJECT "$PYTHON" "$RECIPE/seed.py"
serve: exec "$APP/venv/bin/buildbot" start --nodaemon "$STATE"
starts: ["/#/builders", "/#/builders/2", "/#/workers", "/#/settings"]
# The server's configuration, and its raw data.
keep_out: 'a[href*="about"], a[href*="api/v2"]'
