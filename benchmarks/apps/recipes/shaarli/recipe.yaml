toolkit: Pure CSS
single_page: false
sealed: true
install: |
  for extension in mbstring intl; do
    php -r "exit(extension_loaded('$extension') ? 0 : 1);" || {
      echo "Shaarli needs PHP: apt-get install --no-install-recommends php-cli php-mbstring php-intl"
      exit 1
    }
  done
  apt-get download 'shaarli=0.12.1+*' fonts-fork-awesome php-{arthurhoaro-web-thumbnailer,gettext-languages,klogger} \
    php-{malkusch-lock,netscape-bookmark-parser,nikic-fast-route,oscarotero-gettext,parsedown,parsedown-extra,pimple} \
    php-{psr-container,psr-http-message,psr-log,pubsubhubbub-publisher,slim,text-template}
  for package in *.deb; do dpkg-deb -x "$package" debian; done
  mv debian/usr/share share
  rm -r debian ./*.deb share/shaarli/cache
  grep -rlE "'/usr/share/(php|shaarli)" share/{php,shaarli} --include '*.php' |
    xargs sed -i -E "s#'/usr/share/(php|shaarli)#'$APP/share/\1#"
  cd share/shaarli
  sed -i -E "s#'/var/(lib|cache)/shaarli#STATE . '#" application/config/ConfigManager.php
  sed -i "1a define('STATE', getenv('STATE'));" autoload.php
  # A new note's address would depend on the second in which it is saved.
  sed -i 's/smallHash($date->format(Bookmark::LINK_DATE_FORMAT) . $id)/smallHash("note $id")/' \
    application/bookmark/LinkUtils.php
  mkdir "$APP"/state/{cache,data,pagecache,sessions,tmp}
  STATE=$APP/state php -d include_path=".:$APP/share/php" "$RECIPE/seed.php"
serve: |
  export PHP_CLI_SERVER_WORKERS=3
  exec php -d include_path=".:$APP/share/php" -d session.save_path="$STATE/sessions" -d allow_url_fopen=0 \
    -d disable_functions=curl_init,curl_exec -S "127.0.0.1:$PORT" -t "$APP/share/shaarli"
starts: [/, /admin/shaare/3, /admin/tags, /tags/list]
sign_in:
  path: /login
  user: demo
  user_field: "#login-form [name=login]"
  password_field: "#login-form [name=password]"
  button: "#login-form [type=submit]"
# The settings have a secret and switch on updates and thumbnails. A new link's title is fetched from its site,
# so only notes are added. Private links have a random key.
# Walks through the header's search bar do not repeat, and the list has its own.
keep_out: >-
  a[href*="/admin/logout"], a[href*="/admin/password"], a[href*="/admin/configure"], a[href*="/admin/plugins"],
  a[href*="/admin/server"], a[href*="/admin/thumbnails"], a[href*="/admin/import"], a[href*="/admin/export"],
  a[href*="/shaare/private/"], a[href*="/feed/"], a[href*="daily-rss"], a[href*="/doc/"], a[href^="javascript:"],
  #search, #search-button, #shaare, #lf_url, .addlink-batch-show-more, .batch-addform
