toolkit: Bootstrap
single_page: false
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 django-machina==1.3.1 django==4.2.16 whoosh==2.7.4 \
    setuptools==75.8.0
  # The editor would fetch its icons from another site. The page has them already.
  sed -i 's/new EasyMDE({/&autoDownloadFontAwesome:!1,/' \
    venv/lib/*/site-packages/machina/static/machina/build/js/machina.editor.min.js
  cp "$RECIPE"/sample_{settings,urls}.py venv/lib/*/site-packages/
  export STATE=$APP/state DJANGO_SETTINGS_MODULE=sample_settings
  venv/bin/django-admin migrate --verbosity 0
  venv/bin/python -c "import django, runpy; django.setup(); runpy.run_path('$RECIPE/seed.py')"
  venv/bin/django-admin update_index --verbosity 0
serve: |
  export DJANGO_SETTINGS_MODULE=sample_settings
  exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks --insecure "127.0.0.1:$PORT"
starts:
  - /forum/vegetables-2/
  - /forum/vegetables-2/topic/create/
  - /forum/vegetables-2/topic/when-to-sow-carrots-1/
  - /moderation/queue/
  - /search/
sign_in: {path: "/admin/login/?next=/", user: demo, user_field: "#id_username", button: "[type=submit]"}
# Feeds, uploads, and images from elsewhere.
keep_out: a[href*="/feeds/"], a[href="#attachments"], .editor-toolbar .image
