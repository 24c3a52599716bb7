toolkit: PatternFly
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  echo "uwsgi; sys_platform == 'none'" > overrides.txt  # it needs a compiler, and is not used
  uv pip install --python venv --exclude-newer 2027-01-02 --overrides overrides.txt kiwitcms==12.4 setuptools==75.8.0
  # All calls go to one address. This lets `chatter` tell them apart. The spell checker's words are on another site.
  sed -i -e "s|url: '/json-rpc/',|url: '/json-rpc/?' + rpcMethod,|" -e 's|new SimpleMDE({|& spellChecker: false,|' \
    venv/lib/*/site-packages/tcms/static/js/bundle.js
  sed -i 's/getargspec/getfullargspec/' venv/lib/*/site-packages/modernrpc/core.py  # gone since Python 3.11
  cp "$RECIPE/sample_settings.py" venv/lib/*/site-packages/
  export STATE=$APP/state DJANGO_SETTINGS_MODULE=sample_settings
  venv/bin/django-admin migrate --verbosity 0
  venv/bin/python -c "import django, runpy; django.setup(); runpy.run_path('$RECIPE/seed.py')"
serve: |
  export DJANGO_SETTINGS_MODULE=sample_settings
  exec "$APP/venv/bin/django-admin" runserver --noreload --skip-checks --insecure "127.0.0.1:$PORT"
starts: [/plan/1/garden-shop-checkout, /cases/new/, /runs/1/, /cases/search/, /bugs/1/]
sign_in: {path: /accounts/login/, user: demo, user_field: "#inputUsername", button: "button[type=submit]"}
# The administration, bug reports and hyperlinks reach other trackers, and translation loads a script from elsewhere.
# The rest are uploads, exports and printing.
keep_out: >-
  a[href^="/accounts/"], a[href="/admin/"], a[href^="/admin/auth"], a[href*="bugsystem"], a[href*="/translation-mode"],
  #horizontalDropdownMenuHelp, #horizontalDropdownMenuLang, #clock, [data-target="#add-link-modal"],
  .one-click-bug-report-button, a[href^="/attachments/"], .editor-toolbar .fa-picture-o, .editor-toolbar .fa-paperclip,
  .editor-toolbar .fa-question-circle, .dt-buttons, a[href*="_popup"], form[action^="/attachments/"]
chatter: /json-rpc/\?(Testing\.|\w+\.(filter|get_|list_|details|history|properties|comments|render|sortkeys|tree))
