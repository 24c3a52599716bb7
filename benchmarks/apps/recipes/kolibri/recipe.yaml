toolkit: Vue
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 kolibri==0.19.5
  export KOLIBRI_HOME="$APP/state" KOLIBRI_DISABLE_PING=True
  venv/bin/kolibri manage provisiondevice --facility "Hillside School" --preset formal --language_id en \
    --superusername demo --superuserpassword "$PASSWORD" --noinput
  venv/bin/kolibri manage shell -- -c "exec(open('$RECIPE/seed.py').read(), {})"
serve: |
  export KOLIBRI_HOME="$STATE" KOLIBRI_DISABLE_PING=True KOLIBRI_ZEROCONF_ENABLED=False KOLIBRI_LISTEN_ADDRESS=127.0.0.1
  exec "$APP/venv/bin/kolibri" start --pythonpath "$RECIPE" --settings signed_in --foreground --skip-update \
    --port "$PORT" --zip-port 0
starts: ["/en/facility/#/classes", "/en/facility/#/users"]
# The side bar leads to the device's settings and to other servers.
keep_out: '.k-toolbar-nav-icon, a[href*="/data"], input[type=password]'
chatter: /api/(auth/session|tasks/)
