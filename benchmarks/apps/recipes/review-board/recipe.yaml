toolkit: Ink
single_page: false
sealed: true
install: |
  command -v patch > /dev/null || {
    echo "Review Board needs patch: apt-get install patch"
    exit 1
  }
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 reviewboard==7.0.6 setuptools==75.8.0
  mkdir -p conf static/ext state/{data,logs,htdocs/media/{ext,uploaded/images}}
  cp "$RECIPE/settings_local.py" conf
  cp -r venv/lib/*/site-packages/{djblets,reviewboard}/htdocs/static .
  rm static/staticfiles.json
  ln -s "$APP/static" state/htdocs/static
  export STATE=$APP/state HOME=$APP/state PYTHONPATH=$APP/conf DJANGO_SETTINGS_MODULE=reviewboard.settings
  venv/bin/django-admin evolve --execute --noinput --verbosity 0
  venv/bin/python -c "import django, runpy; django.setup(); runpy.run_path('$RECIPE/seed.py')"
serve: |
  export PYTHONPATH=$APP/conf DJANGO_SETTINGS_MODULE=reviewboard.settings
  exec "$APP/venv/bin/python" "$RECIPE/serve.py"
starts: [/dashboard/, /r/1/, /r/2/, /r/, /users/]
sign_in: {path: /account/login/, user: demo, user_field: "#id_username", button: "#login_form [type=submit]"}
# The account has keys and avatars from elsewhere. The rest are the support site, uploads and downloads.
keep_out: >-
  a[href^="/account/"], a[href^="/admin/"], a[href^="/support"], a[href^="/r/new"], #action-support-menu,
  #action-follow-menu, #action-upload-file, #action-upload-diff, #action-download-diff
