toolkit: Streamlit
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 streamlit==1.69.0
  cp "$RECIPE/trips.py" state
serve: |
  exec "$APP/venv/bin/streamlit" run trips.py --server.address 127.0.0.1 --server.port "$PORT" \
    --server.headless true --server.fileWatcherType none --browser.gatherUsageStats false \
    --client.toolbarMode minimal
starts: [/]
# The anchors of headings, and the tools that download a table or fill the screen with it.
keep_out: "[data-testid=stHeaderActionElements], [data-testid=stElementToolbar]"
