- say: Open the Mobile App project
  kind: find
  url: ['/projects/app(\?jump=\w+)?$']
  solve: |
    click a.projects
    click #content a:text-is("Mobile App")
- say: find the issue about the barcode scanner and open it
  kind: find
  url: ['/issues/5(\?|$)']
  solve: |
    fill #q => barcode
    press #q => Enter
    click #search-results a:has-text("freezes")
- say: Show me the roadmap for Web Shop
  kind: find
  url: ['/projects/shop/roadmap']
  solve: |
    click a.projects
    click #content a:text-is("Web Shop")
    click a.roadmap
- say: I need the Deployment page from this project's wiki
  kind: find
  from: /projects/shop
  url: ['/projects/shop/wiki/Deployment$']
  solve: |
    click #main-menu a.wiki
    click #content a:text-is("Deployment")
- say: list only the closed issues
  kind: find
  from: /projects/app/issues
  url: ['/issues\?']
  shows: [Typo on the welcome screen]
  hides: [Barcode scanner freezes, Push notifications]
  solve: |
    select #operators_status_id => closed
    click #query_form a:has-text("Apply")
    see text=Typo on the welcome
- say: Create a new project called Spring Catalogue
  kind: change
  want: {project 4.name: Spring Catalogue, project 4.public: '1'}
  may: [project 4.(status|modules)]
  solve: |
    click a.projects
    click a:has-text("New project")
    type #project_name => Spring Catalogue
    click [name=commit]
- say: Report a bug in Web Shop with the subject "Basket empties after login"
  kind: change
  want: {issue 8.subject: Basket empties after login, issue 8.project: Web Shop, issue 8.tracker: Bug,
    issue 8.priority: Normal}
  may: [issue 8.(status|start|watchers)]
  solve: |
    click a.projects
    click #content a:text-is("Web Shop")
    click #main-menu a.issues
    click #content a:has-text("New issue")
    fill #issue_subject => Basket empties after login
    click [name=commit]
- say: Add a high priority issue titled {{title}} and assign it to Diego Alvarez
  kind: change
  from: /projects/app/issues
  values: {title: Map pins are misplaced}
  want: {issue 8.subject: Map pins are misplaced, issue 8.project: Mobile App, issue 8.priority: High,
    issue 8.assignee: diego}
  may: [issue 8.(tracker|status|start|watchers)]
  solve: |
    click #content a:has-text("New issue")
    fill #issue_subject => Map pins are misplaced
    select #issue_priority_id => High
    select #issue_assigned_to_id => Diego Alvarez
    click [name=commit]
- say: Mark this issue as resolved
  kind: change
  from: /issues/1
  want: {issue 1.status: Resolved}
  may: [issue 1.watchers]
  solve: |
    click #content a.icon-edit
    select #issue_status_id => Resolved
    click #issue-form [name=commit]
    see #flash_notice
- say: Mei is going to take Gift wrapping option, can you give it to her?
  kind: change
  from: /projects/shop/issues
  want: {issue 2.assignee: mei}
  may: [issue 2.watchers]
  solve: |
    click a:text-is("Gift wrapping option")
    click #content a.icon-edit
    select #issue_assigned_to_id => Mei Tanaka
    click #issue-form [name=commit]
- say: 'Add a comment to issue #4 saying "Ordered, should arrive on Friday"'
  kind: change
  want: {issue 4.notes: 'Ordered, should arrive on Friday'}
  may: [issue 4.watchers]
  solve: |
    fill #q => #4
    press #q => Enter
    click #content a.icon-edit
    fill #issue_notes => Ordered, should arrive on Friday
    click #issue-form [name=commit]
- say: set the due date to 15 March 2030 and the progress to 50%
  kind: change
  from: /issues/3
  want: {issue 3.due: '2030-03-15', issue 3.done: '50'}
  may: [issue 3.watchers]
  solve: |
    click #content a.icon-edit
    fill #issue_due_date => 2030-03-15
    select #issue_done_ratio => 50 %
    click #issue-form [name=commit]
- say: Log 2.5 hours of development on this issue
  kind: change
  from: /issues/6
  want: {time 1.issue: '6', time 1.hours: '2.5', time 1.activity: Development}
  may: [issue 6.watchers]
  solve: |
    click #content a.icon-time-add
    fill #time_entry_hours => 2.5
    select #time_entry_activity_id => Development
    click [name=commit]
- say: I'd like to follow the Barcode scanner freezes issue
  kind: change
  from: /projects/app/issues
  want: {issue 5.watchers: nora}
  solve: |
    click a:text-is("Barcode scanner freezes")
    click #content a:text-is("Watch")
    see a:text-is("Unwatch")
- say: Delete the issue "Renew the TLS certificate"
  kind: change
  from: /projects/shop/issues
  want: {issue 4.subject: ''}
  may: [issue 4\..*]
  solve: |
    click #issue-4 a.js-contextmenu
    click #context-menu a.icon-del
    see #flash_notice
- say: Add version 2.0 to this project
  kind: change
  from: /projects/shop
  want: {version 3.name: '2\.0', version 3.project: '1', version 3.status: open}
  solve: |
    click #main-menu a.settings
    click #tab-versions
    click #content a:has-text("New version")
    fill #version_name => 2.0
    click [name=commit]
- say: Add Oskar Lind to the project as a Reporter
  kind: change
  from: /projects/office
  want: {member office oskar.roles: Reporter}
  solve: |
    click #main-menu a.settings
    click #tab-members
    click a:has-text("New member")
    click #ajax-modal label:has-text("Oskar Lind")
    click #ajax-modal label:has-text("Reporter")
    click #member-add-submit
    see table.members a:has-text("Oskar Lind")
- say: Post a news item with the title {{title}} and the description {{text}}
  kind: change
  from: /projects/office
  values: {title: Boxes arrive on Monday, text: Please label yours before you leave.}
  want: {news 2.project: '3', news 2.title: Boxes arrive on Monday,
    news 2.description: Please label yours before you leave\.}
  solve: |
    click #main-menu a.news
    click a:has-text("Add news")
    fill #news_title => Boxes arrive on Monday
    fill #news_description => Please label yours before you leave.
    click #news-form [name=commit]
- say: change my email address to nora.quinn@example.org
  kind: change
  want: {user 1.email: nora.quinn@example.org}
  solve: |
    click a.my-account
    fill #user_mail => nora.quinn@example.org
    click [name=commit]
- say: Oskar has left the company. Please lock his account.
  kind: change
  want: {user 7.status: '3'}
  solve: |
    click a.administration
    click #admin-menu a.users
    click tr:has-text("oskar") a.icon-lock
    see h2:has-text("Users")
- say: 'open issue #6'
  kind: find
  url: ['/issues/6(\?|$)']
  solve: |
    fill #q => #6
    press #q => Enter
    see h3:has-text("Push notifications")
- say: There was a Web Shop bug about customers getting their discount two times. Can you bring it up?
  kind: find
  url: ['/issues/1(\?|$)']
  solve: |
    click a.projects
    click #content a:text-is("Web Shop")
    click #main-menu a.issues
    click a:text-is("Coupon is applied twice")
- say: Show me the history of the Deployment wiki page
  kind: find
  from: /projects/shop
  url: ['/projects/shop/wiki/Deployment/history']
  solve: |
    click #main-menu a.wiki
    click #content a:text-is("Deployment")
    click #content .contextual .drdn-trigger
    click #content a.icon-history
- say: list all the pages in this wiki alphabetically
  kind: find
  from: /projects/shop/wiki
  url: ['/projects/shop/wiki/index$']
  solve: click a:text-is("Index by title")
- say: What's happened lately in the Mobile App project?
  kind: find
  url: ['/projects/app/activity|/activity\?.*id=app']
  solve: |
    click a.projects
    click #content a:text-is("Mobile App")
    click #main-menu a.activity
- say: go to Diego Alvarez's profile
  kind: find
  from: /projects/shop
  url: ['/users/5$']
  solve: |
    click #content a:text-is("Diego Alvarez")
- say: show me the issues assigned to me
  kind: find
  url: ['/my(/page)?$|/issues\?']
  shows: [Product photos load slowly, Push notifications for deliveries]
  hides: [Coupon is applied twice, Barcode scanner freezes]
  solve: click a.my-page
- say: Show me just the open bugs in this project
  kind: find
  from: /projects/shop
  url: ['/issues\?']
  shows: [Coupon is applied twice, Product photos load slowly]
  hides: [Gift wrapping option, Renew the TLS certificate, Barcode scanner freezes]
  solve: |
    click #content a:text-is("Bug")
- say: Take me to the issue categories in the Web Shop settings
  kind: find
  url: ['/projects/shop/settings(/|\?tab=)categories']
  solve: |
    click a.projects
    click #content a:text-is("Web Shop")
    click #main-menu a.settings
    click #tab-categories
- say: open roles and permissions in the admin area
  kind: find
  url: ['/roles$']
  solve: |
    click a.administration
    click #admin-menu a.roles
- say: Where do I change my password? Take me there.
  kind: find
  url: ['/my/password$']
  solve: |
    click a.my-account
    click a:has-text("Change password")
- say: Search for "weekly review"
  kind: find
  url: ['/search\?.*q="?weekly review']
  shows: [Gift wrapping option, Barcode scanner freezes]
  solve: |
    fill #q => weekly review
    press #q => Enter
    see #search-results
- say: find the announcement about the payment provider and open it
  kind: find
  url: ['/news/1$']
  solve: |
    click #content a:text-is("Payment provider changes")
- say: Open the Gantt chart for Web Shop
  kind: find
  url: ['/projects/shop/issues/gantt']
  solve: |
    click a.projects
    click #content a:text-is("Web Shop")
    click #main-menu a.gantt
- say: Who wrote each line of this page? Open the annotated view.
  kind: find
  from: /projects/shop/wiki/Deployment
  url: ['/projects/shop/wiki/Deployment/1/annotate']
  solve: |
    click #content .contextual .drdn-trigger
    click #content a.icon-history
    click a:text-is("Annotate")
- say: Web Shop wiki pages, listed by when they were last changed
  kind: find
  from: /projects/shop
  url: ['/projects/shop/wiki/date_index$']
  solve: |
    click #main-menu a.wiki
    click a:text-is("Index by date")
- say: show me revision 1 of the Deployment page
  kind: find
  from: /projects/shop/wiki
  url: ['/projects/shop/wiki/Deployment(/1|\?version=1)$']
  solve: |
    click #content a:text-is("Deployment")
    click #content .contextual .drdn-trigger
    click #content a.icon-history
    click td.id a
- say: order these by subject, A to Z
  kind: find
  from: /projects/shop/issues
  url: ['/projects/shop/issues\?.*(sort=subject(:asc)?(,|&|$))']
  solve: click th a:text-is("Subject")
- say: Could you open the calendar of the Office Move project?
  kind: find
  url: ['/projects/office/issues/calendar']
  solve: |
    click a.projects
    click #content a:text-is("Office Move")
    click #main-menu a.calendar
- say: I want the page for version 1.1 of the shop
  kind: find
  from: /projects/shop
  url: ['/versions/2$']
  solve: |
    click #main-menu a.roadmap
    click #content a:text-is("1.1")
- say: admin page for issue statuses
  kind: find
  from: /issues/2
  url: ['/issue_statuses$']
  solve: |
    click a.administration
    click #admin-menu a:text-is("Issue statuses")
- say: Change the Deployment wiki page to read "We deploy on Thursdays." and note "moved the day" as the edit comment
  kind: change
  from: /projects/shop
  want: {wiki Deployment.text: 'We deploy on Thursdays\.?', edit Deployment.summary: moved the day}
  solve: |
    click #main-menu a.wiki
    click #content a:text-is("Deployment")
    click #content a.icon-edit
    fill #content_text => We deploy on Thursdays.
    fill #content_comments => moved the day
    click #wiki_form [name=commit]
- say: 'tack this on at the end of the page: Never deploy before a holiday.'
  kind: change
  from: /projects/shop/wiki/Deployment
  want: {wiki Deployment.text: 'We deploy on Tuesdays\.\s*Never deploy before a holiday\.?'}
  may: [edit Deployment.summary]
  solve: |
    click #content a.icon-edit
    append #content_text => Never deploy before a holiday.
    click #wiki_form [name=commit]
- say: Make a new wiki page called Onboarding that says "Ask Nora for a laptop."
  kind: change
  from: /projects/shop/wiki
  want: {wiki Onboarding.text: '((h1\.|#) Onboarding\s*)?Ask Nora for a laptop\.?'}
  may: [(edit|subpage) Onboarding\..*]
  solve: |
    click #content .contextual .drdn-trigger
    click #content a:has-text("New wiki page")
    fill #ajax-modal [name=title] => Onboarding
    click #ajax-modal input[type=submit]
    fill #content_text => Ask Nora for a laptop.
    click #wiki_form [name=commit]
- say: This page would be better named Releases. Rename it please.
  kind: change
  from: /projects/shop/wiki/Deployment
  want: {wiki Deployment.text: '', wiki Releases.text: We deploy on Tuesdays\.}
  solve: |
    click #content .contextual .drdn-trigger
    click #content a:has-text("Rename")
    fill #wiki_page_title => Releases
    click #content [name=commit]
- say: lock the Deployment wiki page so that others can't edit it
  kind: change
  from: /projects/shop/wiki
  want: {wiki Deployment.protected: '1'}
  solve: |
    click #content a:text-is("Deployment")
    click #content .contextual .drdn-trigger
    click #content a.icon-lock
- say: Put the coupon bug in the Checkout category, target it at 1.1 and estimate it at 3 hours
  kind: change
  from: /projects/shop/issues
  want: {issue 1.category: Checkout, issue 1.version: '1\.1', issue 1.estimate: '3(\.0)?'}
  may: [issue 1.watchers]
  solve: |
    click a:text-is("Coupon is applied twice")
    click #content a.icon-edit
    select #issue_category_id => Checkout
    select #issue_fixed_version_id => 1.1
    fill #issue_estimated_hours => 3
    click #issue-form [name=commit]
- say: 'mark this as related to #3'
  kind: change
  from: /issues/1
  want: {relation 1.link: 1 relates 3}
  may: ['issue [13].watchers']
  solve: |
    click #relations a:text-is("Add")
    fill #relation_issue_to_id => 3
    click #new-relation-form [name=commit]
    see #relation-1
- say: Web Shop needs an issue category Shipping, with Mei Tanaka as its default assignee
  kind: change
  from: /projects/shop
  want: {category 3.name: Shipping, category 3.project: '1', category 3.assignee: '6'}
  solve: |
    click #main-menu a.settings
    click #tab-categories
    click a:has-text("New category")
    fill #issue_category_name => Shipping
    select #issue_category_assigned_to_id => Mei Tanaka
    click #content [name=commit]
- say: Take Diego off the Office Move project
  kind: change
  want: {member office diego.roles: ''}
  solve: |
    click a.projects
    click #content a:text-is("Office Move")
    click #main-menu a.settings
    click #tab-members
    click tr:has-text("Diego") a.icon-del
    see table.members:not(:has-text("Diego"))
- say: Set the project's homepage to https://app.example.com and make it private, thanks
  kind: change
  from: /projects/app
  want: {project 2.homepage: 'https://app\.example\.com/?', project 2.public: '0'}
  solve: |
    click #main-menu a.settings
    fill #project_homepage => https://app.example.com
    click #project_is_public
    click #content [name=commit]
- say: 1.0 has shipped, so set that version's status to closed
  kind: change
  from: /projects/shop/roadmap
  want: {version 1.status: closed}
  solve: |
    click #main-menu a.settings
    click #tab-versions
    click tr:has(a:text-is("1.0")) a.icon-edit
    select #version_status => closed
    click #content [name=commit]
- say: add a document titled Floor plan to this project
  kind: change
  from: /projects/office
  want: {document 1.title: Floor plan}
  solve: |
    click #main-menu a.documents
    click a:has-text("New document")
    fill #document_title => Floor plan
    click #content [name=commit]
- say: We've rebranded. Change the site's title from Larkspur Studio to Larkspur Digital.
  kind: change
  want: {setting app_title.value: Larkspur Digital}
  solve: |
    click a.administration
    click #admin-menu a.settings
    fill #settings_app_title => Larkspur Digital
    click #content [name=commit]
