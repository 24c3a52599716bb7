toolkit: AngularJS
single_page: true
install: |
  apt-get download syncthing
  dpkg-deb -x ./*.deb debian
  mv debian/usr/bin/syncthing .
  rm -r debian ./*.deb
  for home in state/config tablet laptop; do
    ./syncthing generate --home "$home" --no-default-folder --skip-port-probing
  done
  "$PYTHON" "$RECIPE/seed.py" "$(./syncthing --home tablet --device-id)" "$(./syncthing --home laptop --device-id)"
  # In place of a script that only beta versions need.
  install -D "$RECIPE/steady.js" state/config/gui/default/syncthing/development/logbar.js
serve: |
  exec "$APP/syncthing" serve --home "$STATE/config" --gui-address "127.0.0.1:$PORT" --no-browser --no-restart --no-upgrade
starts: [/]
# Whatever stops the server, shows its key or log, runs a command or connects elsewhere. Ids differ by install.
keep_out: >-
  [language-select], [ng-click="shutdown()"], [ng-click="restart()"], [ng-click="advanced()"],
  [ng-click="logging.show()"], [ng-click="showSettings()"], [ng-click^="showDeviceIdentification"],
  #addresses, #externalCommand
