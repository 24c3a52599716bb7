toolkit: Knockout
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --compile-bytecode --exclude-newer 2027-01-02 octoprint==1.11.8
  cp "$RECIPE/config.yaml" state/
  venv/bin/octoprint --basedir state user add demo --password "$PASSWORD" --admin
  mkdir -p state/uploads
  for part in bracket hinge spacer; do echo G28 > "state/uploads/$part.gcode"; done
  touch -d 2024-03-01 state/uploads/*
serve: exec "$APP/venv/bin/octoprint" --basedir "$STATE" serve --iknowwhatimdoing --host 127.0.0.1 --port "$PORT"
starts: [/]
# Whatever drives a printer, runs a command or makes a key.
keep_out: >-
  #connection_wrapper, #term_link, #control_link, #navbar_systemmenu, #settings_server_link, #settings_folders_link,
  #settings_api_link, #settings_gcodescripts_link, #settings_serial_link, #usersettings_access, input[type=password]
chatter: /api/(login|util)|/sockjs
