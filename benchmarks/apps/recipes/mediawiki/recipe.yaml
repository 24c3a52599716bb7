toolkit: OOUI
single_page: false
install: |
  for extension in pdo_sqlite mbstring xml intl; do
    php -r "exit(extension_loaded('$extension') ? 0 : 1);" || {
      echo "MediaWiki needs PHP: apt-get install --no-install-recommends php-cli php-sqlite3 php-mbstring php-xml php-intl"
      exit 1
    }
  done
  apt-get download mediawiki mediawiki-classes
  for package in *.deb; do dpkg-deb -x "$package" debian; done
  mv debian/usr/share/mediawiki wiki
  rm -r debian ./*.deb
  # These point to the system's folders.
  rm wiki/{LocalSettings.php,config,extensions,images,includes/PlatformSettings.php}
  mv wiki/extensions-core wiki/extensions
  mkdir opcache generated
  export STATE=$APP/state PORT=0
  php wiki/maintenance/install.php --dbtype sqlite --dbpath "$STATE" --dbname wiki --confpath generated \
    --pass "$PASSWORD" "Sample Wiki" Demo
  cp "$RECIPE/LocalSettings.php" wiki/
  php wiki/maintenance/rebuildLocalisationCache.php --lang en
  php "$RECIPE/seed.php"
  php wiki/maintenance/importTextFiles.php --user Demo --summary "Add sample text" --overwrite pages/*
  php wiki/maintenance/rebuildall.php
  php wiki/maintenance/runJobs.php
serve: |
  export PHP_CLI_SERVER_WORKERS=3
  exec php -d opcache.enable_cli=1 -d opcache.file_cache="$APP/opcache" -S "127.0.0.1:$PORT" -t "$APP/wiki"
starts:
  - /index.php?title=Main_Page
  - /index.php?title=Category:Fruit
  - /index.php?title=Apple
  - /index.php?title=Special:AllPages
sign_in:
  path: /index.php?title=Special:UserLogin
  user: Demo
  user_field: "#wpName1"
  button: "#wpLoginAttempt"
keep_out: >-
  #pt-logout, #n-randompage, #mw-input-wpLanguage, #t-print, a[href*="Special:Random"], a[href*="Special:UserLog"],
  a[href*="Special:Change"], a[href*="Special:RemoveCredentials"], a[href*="Password"],
  a[href*="Special:ResetTokens"], a[href*="Special:ApiSandbox"], a[href*="Special:Block"], a[href*="feed"],
  .mw-watchlink
# Drafts and layout choices. The watch star posts there too, so it is kept out.
chatter: /api\.php
