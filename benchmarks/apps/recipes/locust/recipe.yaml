toolkit: MUI
single_page: true
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 locust==2.49.0
  # The figures would come two seconds after a click, so a flow might end before or after them.
  sed -i 's/\bqte=2e3;/qte=700;/' venv/lib/*/site-packages/locust/webui/dist/assets/*.js
  cp "$RECIPE/locustfile.py" state
serve: |
  exec "$APP/venv/bin/locust" --web-host 127.0.0.1 --web-port "$PORT" --class-picker --loglevel ERROR \
    --host https://shop.invalid --users 12 --spawn-rate 3
starts: [/]
# A run time would end the test at some moment. The report and the data are downloads.
keep_out: '[name=runTime], a[href*="stats/"], a[href*="exceptions/"]'
