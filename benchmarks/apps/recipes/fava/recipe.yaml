toolkit: Svelte
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 fava==1.30.16
  cp "$RECIPE/sample.beancount" state/
serve: exec "$APP/venv/bin/fava" --host 127.0.0.1 --port "$PORT" "$STATE/sample.beancount"
starts: [/sample/income_statement/, /sample/journal/, /sample/balance_sheet/]
# The source editors and the query console.
keep_out: .cm-editor, a[href*="/editor/"], a[href*="/query/"]
