toolkit: React
single_page: true
sealed: true
install: |
  npm install --prefix . --before 2027-01-02 --ignore-scripts --no-audit --no-fund \
    swagger-ui-dist@5.36.0 json-server@0.17.4
  mkdir state/public
  cp node_modules/swagger-ui-dist/{index.html,*.css,*.png,swagger-{initializer,ui-bundle,ui-standalone-preset}.js} state/public
  # Our own API instead of the example, with its forms enabled, and no badge from a validator elsewhere.
  sed -i 's|url: ".*",|url: "/openapi.json", validatorUrl: null, tryItOutEnabled: true,|' state/public/swagger-initializer.js
  # The page shows the headers of each answer.
  echo 'module.exports = (request, response, next) => { response.sendDate = false; next() }' > undated.js
  "$PYTHON" "$RECIPE/seed.py"
serve: |
  export NO_UPDATE_NOTIFIER=1
  exec "$APP/node_modules/.bin/json-server" db.json --host 127.0.0.1 --port "$PORT" --quiet --no-gzip \
    --middlewares "$APP/undated.js"
starts: [/, "/#/books/addBook", "/#/members/addMember"]
# The bar loads a description from any address. Then downloads and the clipboard.
# An operation's bar has three more controls that only fold it, or repeat "Authorize", and would crowd out its form.
keep_out: >-
  .download-url-wrapper, .download-contents, .copy-to-clipboard,
  .opblock-control-arrow, .opblock-summary-path a, .authorization__btn
