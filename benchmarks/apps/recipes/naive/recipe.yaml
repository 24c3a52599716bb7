toolkit: Naive UI
single_page: true
install: |
  npm install --prefix . --before 2026-12-26 --no-audit --no-fund naive-ui@2.42.0 vue@3.5.48 json-server@0.17.4
  mkdir state/public
  cp "$RECIPE"/{index.html,app.js} node_modules/vue/dist/vue.global.prod.js node_modules/naive-ui/dist/index.prod.js state/public
  "$PYTHON" "$RECIPE/seed.py" > state/db.json
serve: |
  export NO_UPDATE_NOTIFIER=1
  exec "$APP/node_modules/.bin/json-server" db.json --host 127.0.0.1 --port "$PORT" --quiet --no-gzip
starts: [/]
