toolkit: Bootstrap
single_page: false
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 pyload-ng==0.5.0b3.dev101
  # Links stay in the queue: none is looked up or fetched.
  sed -i -E 's/self\.(assign_job|try_reconnect)\(\)/pass/; s/InfoThread\(self, .*/pass/' \
    venv/lib/*/site-packages/pyload/core/managers/thread_manager.py
  # The font of its toasts is on another site.
  sed -i 's/@import url("https:[^)]*);//' \
    venv/lib/*/site-packages/pyload/webui/app/themes/modern/static/vendor/mdtoast/css/mdtoast.min.css
  HOME=$APP/state venv/bin/python "$RECIPE/seed.py"
  rm -r state/pyload/{logs,settings/pyload.cfg}  # they name this very folder
  sed -E 's/("Debug mode" =) True/\1 False/; s/= localhost/= 127.0.0.1/' \
    venv/lib/*/site-packages/pyload/core/config/default.cfg > state/pyload/settings/pyload.cfg
serve: |
  sed -i "s/= 8000$/= $PORT/" pyload/settings/pyload.cfg
  exec "$APP/venv/bin/pyload" --userdir "$STATE/pyload" --tempdir "$STATE/tmp" --pidfile "$STATE/pid"
starts: [/queue, /collector, /settings]
sign_in: {path: /login, user: demo, user_field: "#username", button: "#login [type=submit]"}
# Plugins, accounts and most settings reach other servers, run scripts or name folders. API keys are random.
# The log and the information page differ from run to run.
keep_out: >-
  #quit-pyload, #restart-pyload, #toggle_proxy, #toggle_reconnect, a[href="#plugins"], a[href="#accounts"],
  #core-menu li:not([id="core|download"]), [id="download|interface"], [id^="general|"], [name=browsebutton],
  [data-target="#apikeys_box"], .change_password, .glyphicon-fullscreen, label:has(#add_file),
  a[href^="/logout"], a[href^="/logs"], a[href^="/info"]
chatter: /json/(status|links|package|load_config)(\?|$)
