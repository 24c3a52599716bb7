toolkit: Ext JS
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 deluge==2.2.0 libtorrent==2.0.15 "setuptools<81"
  # All calls go to one address, and are numbered. This lets `chatter` tell them apart, and equal ones compare equal.
  cd venv/lib/*/site-packages/deluge/ui/web/js
  sed "s/url: this._url,/url: this._url + '?' + method,/; /this._id++;/d" deluge-all-debug.js > deluge-all.js
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts: [/]
# Torrents come from elsewhere. Of the preferences: Network, Interface, Other, Daemon, Proxy and Plugins.
keep_out: >-
  #add, #connectionman, #logout, #help, #tbar-deluge-text, #statusbar-traffic, #statusbar-externalip, #statusbar-dht,
  .x-window .x-list-body dl:is(:nth-child(2), :nth-child(n+5):nth-child(-n+7), :nth-child(9), :nth-child(11))
# Nothing marks a row as clickable.
double_click: .x-grid3-row
chatter: /json\?(system\.|auth\.check|\w+\.(get|is)_|web\.(update_ui|connected|register_event))
