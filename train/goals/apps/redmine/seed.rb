require_relative "instance"

ActiveRecord::MigrationContext.new(Rails.root.join("db/migrate").to_s, ActiveRecord::SchemaMigration).migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load("en")
Setting.app_title = "Larkspur Studio"
Setting.notified_events = []

def person(user, login, name)
  firstname, lastname = name.split
  user.update!(login:, firstname:, lastname:, mail: "#{login}@example.com", password: "green-kettle-81",
               must_change_passwd: false, language: "en")
  user
end

nora = User.current = person(User.find(1), "nora", "Nora Quinn")
diego = person(User.new, "diego", "Diego Alvarez")
mei = person(User.new, "mei", "Mei Tanaka")
person(User.new, "oskar", "Oskar Lind")

shop, app = { "shop" => "Web Shop", "app" => "Mobile App", "office" => "Office Move" }.map do |identifier, name|
  project = Project.create!(identifier:, name:)
  { nora => "Manager", diego => "Developer", mei => "Developer" }.each do |user, role|
    Member.create!(project:, user:, roles: [Role.find_by!(name: role)])
  end
  project
end
%w[1.0 1.1].each { |name| Version.create!(project: shop, name:) }
%w[Checkout Catalogue].each { |name| IssueCategory.create!(project: shop, name:) }

[
  [shop, "Bug", "Coupon is applied twice", diego],
  [shop, "Feature", "Gift wrapping option", nil],
  [shop, "Bug", "Product photos load slowly", nora],
  [shop, "Support", "Renew the TLS certificate", mei],
  [app, "Bug", "Barcode scanner freezes", mei],
  [app, "Feature", "Push notifications for deliveries", nora],
  [app, "Bug", "Typo on the welcome screen", diego],
].each do |project, tracker, subject, assigned_to|
  Issue.create!(project: project.reload, tracker: Tracker.find_by!(name: tracker), subject:, assigned_to:, author: mei,
                description: "Raised at the weekly review.")
end
Issue.find(7).update!(status: IssueStatus.find_by!(name: "Closed"))
Issue.find(3).update!(fixed_version: Version.first)

{ "Wiki" => "Start with the [[Deployment]] notes.", "Deployment" => "We deploy on Tuesdays." }.each do |title, text|
  WikiPage.new(wiki: shop.wiki, title:).save_with_content(WikiContent.new(text:, author: nora))
end
News.create!(project: shop, author: nora, title: "Payment provider changes", description: "We switch in spring.")
