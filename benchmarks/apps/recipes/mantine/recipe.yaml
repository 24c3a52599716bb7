toolkit: Mantine
single_page: true
install: |
  npm install --prefix . --before 2026-12-26 --no-audit --no-fund @mantine/{core,hooks,notifications}@8.3.1 \
    react@19.3.1 react-dom@19.3.1 json-server@0.17.4 esbuild@0.28.2
  cp "$RECIPE/app.jsx" .
  node_modules/.bin/esbuild app.jsx --bundle --minify --jsx=automatic --outfile=state/public/app.js
  cp "$RECIPE/index.html" state/public
  "$PYTHON" "$RECIPE/seed.py" > state/db.json
serve: |
  export NO_UPDATE_NOTIFIER=1
  exec "$APP/node_modules/.bin/json-server" db.json --host 127.0.0.1 --port "$PORT" --quiet --no-gzip
starts: [/]
