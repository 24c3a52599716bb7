toolkit: Chakra UI
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 apache-airflow-core==3.4.1
  . "$RECIPE/settings.sh" "$APP/state"
  mkdir dags
  cp "$RECIPE/dags.py" dags
  echo "{\"demo\": \"$PASSWORD\"}" > state/simple_auth_manager_passwords.json.generated
  venv/bin/airflow db migrate
  venv/bin/airflow dags reserialize
  venv/bin/python "$RECIPE/seed.py"
  rm -rf state/airflow.cfg state/logs  # they name the folder of the install
serve: |
  . "$RECIPE/settings.sh" "$STATE"
  # With no scheduler, no task ever runs.
  AIRFLOW_API_APPS=core exec "$APP/venv/bin/uvicorn" airflow.api_fastapi.main:app --host 127.0.0.1 --port "$PORT"
starts: [/variables, /pools, /dags]
sign_in: {path: /auth/login, user: demo, user_field: "input[name=username]", button: "button[type=submit]"}
# Runs are named after the clock, and connections describe other services.
keep_out: >-
  .monaco-editor, .cm-editor, [data-testid*=trigger-dag], a[href$="/connections"], a[href$="/code"], a[href$="/configs"],
  a[href$="/events"], a[href$="/calendar"], a[href="/"], a[href="/home"], [aria-label="Reparse Dag"]
