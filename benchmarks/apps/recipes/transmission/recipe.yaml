toolkit: jQuery UI
single_page: true
install: |
  apt-get download transmission-daemon transmission-common libevent-2.1-7 libminiupnpc17 libnatpmp1
  for package in ./*.deb; do dpkg-deb -x "$package" debian; done
  rm ./*.deb
  mv debian/usr/share/transmission/web .
  mkdir lib
  find debian -name '*.so*' -exec mv -t lib {} +
  # All calls go to one address. This lets `chatter` tell them apart.
  sed -i "s/url: RPC._Root,/url: RPC._Root + '?' + data.method,/" web/javascript/remote.js
  # The preferences would have another site test the port.
  sed -i '/remote.checkPort(/d' web/javascript/prefs-dialog.js
  # Nothing marks these as clickable.
  echo '#prefs-button, #turtle-button, #compact-button { cursor: pointer }' >> web/style/transmission/common.css
  # A single click on the list changes no text, so the walker would leave it out of its steps.
  echo 'ul.torrent_list { cursor: default }' >> web/style/transmission/common.css
  cat "$RECIPE/steady.js" >> web/javascript/main.js
  "$PYTHON" "$RECIPE/seed.py"
serve: |
  export LD_LIBRARY_PATH="$APP/lib" TRANSMISSION_WEB_HOME="$APP/web"
  exec "$APP/debian/usr/bin/transmission-daemon" --foreground --config-dir "$STATE" --port "$PORT"
starts: [/transmission/web/]
# Torrents and blocklists come from elsewhere, and the other settings look for peers.
keep_out: >-
  #toolbar-open, #toolbar-separator, #toolbar .disabled,
  #prefs-tab-network, #download-dir, [id^=blocklist-], #pex-enabled, #dht-enabled, #lpd-enabled
double_click: li.torrent
chatter: /rpc\?(\w+-get|session-stats|free-space)
