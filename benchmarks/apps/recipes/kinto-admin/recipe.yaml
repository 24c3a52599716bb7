toolkit: Bootstrap
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  # The newest Kinto's wheel lacks the admin's built files, and this one's sign-in needs older Pyramid packages.
  uv pip install --python venv --exclude-newer 2026-12-26 \
    kinto==23.2.1 pyramid==2.0.2 pyramid-multiauth==1.0.2 "setuptools<81"
  # The sign-in form begins with a choice of method, so the page starts signed in instead.
  auth="{authType: 'basicauth', server: location.origin + '/v1/', credentials: {username: 'demo', password: '$PASSWORD'}}"
  sed -i "s|<head>|&<script>localStorage['kinto-admin-auth'] = JSON.stringify($auth)</script>|" \
    venv/lib/*/site-packages/kinto/plugins/admin/build/index.html
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts:
  - /v1/admin/#/buckets/library/collections/books/records
  - /v1/admin/#/buckets/library/collections
  - /v1/admin/#/buckets/office/collections/tasks/records
# Sign-out, the JSON editors, and bulk creation, whose writes look like the reads in `chatter`.
keep_out: .top-info-bar a, .top-info-bar button, .cm-editor, a[href$="/bulk"]
chatter: /v1/batch
