toolkit: Shoelace
single_page: true
install: |
  npm install --prefix . --before 2026-12-26 --no-audit --no-fund @shoelace-style/shoelace@2.20.1 \
    lit@3.3.1 json-server@0.17.4 esbuild@0.28.2
  cp "$RECIPE/app.js" .
  node_modules/.bin/esbuild app.js --bundle --minify --outdir=state/public
  cp "$RECIPE/index.html" state/public
  mkdir -p state/public/assets/icons
  cp node_modules/@shoelace-style/shoelace/dist/assets/icons/{pencil,search,trash}.svg state/public/assets/icons
  "$PYTHON" "$RECIPE/seed.py" > state/db.json
serve: |
  export NO_UPDATE_NOTIFIER=1
  exec "$APP/node_modules/.bin/json-server" db.json --host 127.0.0.1 --port "$PORT" --quiet --no-gzip
starts: [/]
