toolkit: Radix
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 marimo==0.26.1
  cp "$RECIPE/expenses.py" state
serve: |
  export MARIMO_SKIP_UPDATE_CHECK=1
  exec "$APP/venv/bin/marimo" run expenses.py --host 127.0.0.1 --port "$PORT" --headless --no-token
starts: [/]
# Every change of a control is posted to the kernel, and so are the table's reads.
chatter: /api/
# This menu only has downloads.
keep_out: "[data-testid=notebook-actions-dropdown]"
