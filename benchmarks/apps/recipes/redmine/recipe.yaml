toolkit: jQuery UI
single_page: false
install: |
  [[ -d /usr/share/redmine ]] || {
    echo "Redmine needs Ruby and its libraries: apt-get install --no-install-recommends redmine redmine-sqlite"
    exit 1
  }
  # A copy, without the links to the system's own instance.
  tar -C /usr/share -ch --exclude redmine/{instances,Gemfile.lock,config/database.yml} redmine | tar -x
  sed -i "s|File.join(Rails.root, 'instances', tenant)|ENV['STATE']|" redmine/lib/redmine/multi_tenancy.rb
  sed -i "s|^Dir\['/usr/share/redmine/.*'\]|['$APP/state/config/database.yml']|" redmine/Gemfile
  echo 'gem "webrick"' > redmine/Gemfile.local
  mkdir -p state/{config,files,log,public,tmp}
  echo "production: {adapter: sqlite3, database: \"<%= ENV['STATE'] %>/redmine.db\"}" > state/config/database.yml
  echo sample > state/config/secret_key.txt
  export STATE=$APP/state RAILS_ENV=production SCHEMA=/dev/null
  cd redmine
  bundle install --local --quiet
  bundle exec rake db:migrate
  ruby bin/rails runner "$RECIPE/seed.rb"
serve: |
  cd "$APP/redmine"
  export RAILS_ENV=production RAILS_SERVE_STATIC_FILES=1
  exec ruby bin/rails server --using webrick --binding 127.0.0.1 --port "$PORT" --pid "$STATE/pid"
starts:
  - /projects/garden-shop/issues
  - /projects/garden-shop/issues/new
  - /issues/2
  - /projects/office-move/settings
sign_in: {path: /login, user: demo, user_field: "#username", button: "#login-submit"}
# The account and the administration have keys and other servers. Other formats are downloads.
keep_out: >-
  #account, a.administration, a[href^="/admin"], a[href^="/settings"], a[href^="/users/"][href$="/edit"],
  .other-formats, a.atom
# Forms that redraw themselves, and previews.
chatter: /(new|edit)\.js|/preview
