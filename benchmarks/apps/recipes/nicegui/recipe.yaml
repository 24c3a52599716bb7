toolkit: Quasar
single_page: true
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 nicegui==4.2.0
  cp "$RECIPE/app.py" .
serve: exec "$APP/venv/bin/python" "$APP/app.py"
starts: [/]
chatter: /_nicegui_ws/
