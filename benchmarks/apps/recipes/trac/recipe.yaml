toolkit: jQuery
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 trac==1.6 "setuptools<81"
  venv/bin/trac-admin state/sample initenv "Sample project" sqlite:db/trac.db
  # Trac's only sign-in is HTTP authentication, so visitors get a member's rights instead.
  venv/bin/trac-admin state/sample permission add anonymous \
    TICKET_ADMIN MILESTONE_ADMIN WIKI_CREATE WIKI_MODIFY WIKI_RENAME WIKI_DELETE
  venv/bin/trac-admin state/sample wiki remove '*'
  venv/bin/python "$RECIPE/seed.py"
serve: exec "$APP/venv/bin/tracd" --single-env --hostname 127.0.0.1 --port "$PORT" "$STATE/sample"
starts: [/query, /newticket, /roadmap, /wiki]
# Other formats are downloads, and the help pages are removed.
keep_out: >-
  a[href$="/login"], a[href*="/prefs/localization"], a[href*="/wiki/Trac"], a[href*="/wiki/WikiFormatting"],
  #altlinks, #help, .trac-help
chatter: /query(\?|$)|/wiki_render
