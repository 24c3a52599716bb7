# Run by Rails: two projects with members, versions, issues, a wiki page and news.
Redmine::DefaultData::Loader.load("en")
Setting.login_required = "1"
Setting.enabled_scm = []
Setting.notified_events = []
password = ENV.fetch("PASSWORD")
User.current = demo = User.find_by!(login: "admin")
demo.assign_attributes(firstname: "Demo", lastname: "Sample", mail: "demo@example.com", must_change_passwd: false)
demo.login, demo.password = "demo", password
demo.save!
people = [demo] + %w[Alice Bob Carol].map do |name|
  User.create!(login: name.downcase, firstname: name, lastname: "Sample", mail: "#{name.downcase}@example.com",
               password: password)
end
{
  "Garden shop" => ["Search ignores accents", "Add a gift voucher", "Question about delivery", "Totals are rounded twice",
                    "Remember the last filter", "Lost order number", "Logo is blurred on phones", "Show stock levels"],
  "Office move" => ["Lift is too small", "Order standing desks", "Parking permits", "Door badges fail"]
}.each do |name, subjects|
  project = Project.create!(name: name, identifier: name.parameterize, description: "All work on the #{name.downcase}.",
                            enabled_module_names: %w[issue_tracking time_tracking news documents wiki])
  people.each { |user| Member.create!(project: project, user: user, roles: [Role.givable.first]) }
  versions = %w[Spring Autumn].map { |season| project.versions.create!(name: season) }
  %w[Design Planning].each { |category| project.issue_categories.create!(name: category) }
  subjects.each_with_index do |subject, n|
    Issue.create!(project: project, subject: subject, description: "Sample issue: #{subject.downcase}.",
                  tracker: Tracker.sorted[n % 3], priority: IssuePriority.all[n % 4], author: people[n % 4],
                  assigned_to: people[n / 2 % 4], fixed_version: versions[n % 2], start_date: Date.new(2024, 3, n + 1))
  end
  News.create!(project: project, author: demo, title: "Work has begun", description: "We meet on Mondays.")
  page = WikiPage.new(wiki: project.reload.wiki, title: "Wiki")
  page.save_with_content(WikiContent.new(page: page, author: demo, text: "Notes on the #{name.downcase}."))
end
database = ActiveRecord::Base.connection
database.tables.each do |table|
  (database.columns(table).map(&:name) & %w[created_on updated_on]).each do |column|
    database.execute("UPDATE #{table} SET #{column} = '2024-03-01 09:00:00'")
  end
end
