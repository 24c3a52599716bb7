toolkit: MUI
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 optuna-dashboard==0.21.0 optuna==5.1.0
  venv/bin/python "$RECIPE/seed.py"
serve: PYTHONDONTWRITEBYTECODE=1 exec "$APP/venv/bin/optuna-dashboard" sqlite:///studies.db --host 127.0.0.1 --port "$PORT" --quiet
starts: [/dashboard/, /dashboard/studies/1/trials, /dashboard/studies/2]
