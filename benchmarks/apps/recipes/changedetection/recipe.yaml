toolkit: Pure CSS
single_page: false
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 changedetection.io==0.60.10
  # The history page loads two scripts from elsewhere, to share a picture of itself.
  sed -i '/<script src="https:/d' venv/lib/*/site-packages/changedetectionio/blueprint/ui/templates/diff.html
  . "$RECIPE/settings.sh"
  venv/bin/python "$RECIPE/seed.py"
serve: |
  . "$RECIPE/settings.sh"
  exec "$APP/venv/bin/python" "$RECIPE/server.py" -d "$STATE" -h 127.0.0.1 -p "$PORT"
starts: [/, /tags/list]
# Whatever fetches a page or sends a message. The settings start workers, and show keys, as the feeds do.
keep_out: >-
  a[href^="/settings"], a[href*="/rss"], a[href^="/queue"], a[href^="/add-watch"], a[href="#notifications"],
  a[href="#ai-llm"], .toggle-ai-mode, form[action*="toggle-all-paused"], form[action*="checknow"],
  [formaction*="checknow"], [value=recheck], #check-all-proxies, form[action*="language"]
