toolkit: Bootstrap
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 "flask-admin[sqlalchemy]==2.2.1"
  STATE=$APP/state venv/bin/python "$RECIPE/server.py" seed
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts: [/admin/product/, /admin/supplier/, /admin/tag/]
