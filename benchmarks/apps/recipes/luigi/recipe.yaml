toolkit: AdminLTE
single_page: true
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 luigi==3.8.1
  npm install --prefix . --ignore-scripts --no-audit --no-fund @fontsource/source-sans-pro@5.3.0
  cd venv/lib/*/site-packages/luigi/static/visualiser
  # The font would come from another site.
  cp -r "$APP/node_modules/@fontsource/source-sans-pro" font
  printf '@import "%s.css";\n' 300 400 600 700 > font/all.css
  grep -rl fonts.googleapis . | xargs sed -i -E 's#https://fonts.googleapis[^)]*#/static/visualiser/font/all.css#'
  # How long a task has run would depend on the clock.
  sed -i 's/var current_time = new Date().getTime()/var current_time = Date.UTC(2024, 2, 1, 9, 30)/' js/visualiserApp.js
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts:
  - /static/visualiser/index.html
  - /static/visualiser/index.html#tab=workers
  - /static/visualiser/index.html#tab=resources
# The answer to a message would have to come from a worker.
keep_out: "#schedulerMessageAwaitResponse"
