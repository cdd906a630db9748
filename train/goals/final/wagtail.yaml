- say: open the image library
  kind: find
  url: ['/admin/images/$']
  solve: click .sidebar a:has-text("Images")
- say: Show me the list of users
  kind: find
  url: ['/admin/users/$']
  solve: |
    click .sidebar button:has-text("Settings")
    click .sidebar a:has-text("Users")
- say: search the pages for sourdough
  kind: find
  url: ['/admin/pages/.*q=sourdough(&|$)']
  solve: |
    fill #menu-search-q => sourdough
    press #menu-search-q => Enter
    see a:has-text("Sourdough workshop")
- say: I need to work on the Wedding cakes page, open it in the editor
  kind: find
  from: /admin/pages/3/
  url: ['/admin/pages/8/edit/$']
  solve: click a:has-text("Wedding cakes")
- say: Where's the site history report? Take me there.
  kind: find
  url: ['/reports/site-history/$']
  solve: |
    click .sidebar button:has-text("Reports")
    click .sidebar a:has-text("Site history")
- say: go to my account settings
  kind: find
  url: ['/admin/account/$']
  solve: |
    click .sidebar-footer__account
    click .sidebar a:has-text("Account")
- say: Under snippets, open the supplier Brook Dairy
  kind: find
  url: ['/supplier/edit/2/$']
  solve: |
    click .sidebar a:has-text("Snippets")
    click a:has-text("Suppliers")
    click a:has-text("Brook Dairy")
- say: sign in and go to Documents
  kind: find
  signed_out: true
  values: {username: nora}
  secrets: {password: rye-bread-42}
  url: ['^[^?]*/admin/documents/$']
  solve: |
    fill #id_username => nora
    fill #id_password => rye-bread-42
    click button[type=submit]
    click .sidebar a:has-text("Documents")
- say: Publish the Autumn menu page
  kind: change
  from: /admin/pages/3/
  want: {page 9.live: '1', page 9.draft: ''}
  solve: |
    click a:has-text("Autumn menu")
    click footer .w-dropdown__toggle
    click [name=action-publish]
    see li.success
- say: Easter is over, so take the Easter specials page offline. Don't delete it.
  kind: change
  from: /admin/pages/3/
  want: {page 7.live: '0'}
  may: [page 7.draft]
  solve: |
    click tr:has-text("Easter specials") .w-dropdown__toggle
    click a:has-text("Unpublish")
    click text=Yes, unpublish it
    see li.success
- say: delete the Wedding cakes page
  kind: change
  from: /admin/pages/3/
  want: {page 8.*: ''}
  solve: |
    click tr:has-text("Wedding cakes") .w-dropdown__toggle
    click a:has-text("Delete")
    click text=Yes, delete it
    see li.success
- say: Change the title to "Our story" and publish
  kind: change
  from: /admin/pages/4/edit/
  want: {page 4.title: Our story}
  solve: |
    fill #id_title => Our story
    click footer .w-dropdown__toggle
    click [name=action-publish]
    see li.success
- say: Set the summary to "Open daily from seven" and save it as a draft
  kind: change
  from: /admin/pages/5/edit/
  want: {page 5.draft_summary: Open daily from seven, page 5.draft: '1'}
  solve: |
    fill #id_summary => Open daily from seven
    click button:has-text("Save draft")
    see li.success
- say: Add a child page here titled "Gift vouchers" and save the draft
  kind: change
  from: /admin/pages/3/
  want: {page 10.title: Gift vouchers, page 10.live: '0', page 10.depth: '3'}
  may: [page 10.(slug|draft)]
  solve: |
    click a[aria-label="Add child page"]
    type #id_title => Gift vouchers
    click #id_summary
    click #tab-label-promote
    click button:has-text("Save draft")
    see li.success
- say: The workshop is on 14 March 2027. Put that in as the event date and publish the page.
  kind: change
  from: /admin/pages/6/edit/
  want: {page 6.event_date: '2027-03-14'}
  solve: |
    fill #id_event_date => 2027-03-14
    click footer .w-dropdown__toggle
    click [name=action-publish]
    see li.success
- say: On the Promote tab tick "Show in menus", then publish
  kind: change
  from: /admin/pages/5/edit/
  want: {page 5.in_menus: '1'}
  solve: |
    click #tab-label-promote
    click #id_show_in_menus
    click footer .w-dropdown__toggle
    click [name=action-publish]
    see li.success
- say: Add a new supplier, Meadow Eggs from Stroud. They're organic.
  kind: change
  from: /admin/snippets/home/supplier/
  want: {supplier 4.name: Meadow Eggs, supplier 4.town: Stroud, supplier 4.organic: '1'}
  solve: |
    click a:has-text("Add supplier")
    fill #id_name => Meadow Eggs
    fill #id_town => Stroud
    click #id_organic
    click button:has-text("Save")
    see li.success
- say: Hilltop Mill has moved to Hereford, update their town
  kind: change
  from: /admin/snippets/home/supplier/
  want: {supplier 1.town: Hereford}
  solve: |
    click a:has-text("Hilltop Mill")
    fill #id_town => Hereford
    click button:has-text("Save")
    see li.success
- say: add a redirect from /jobs to https://example.org/careers
  kind: change
  want: {redirect /jobs.link: 'https://example.org/careers', redirect /jobs.permanent: '1'}
  solve: |
    click .sidebar button:has-text("Settings")
    click .sidebar a:has-text("Redirects")
    click a:has-text("Add redirect")
    fill #id_old_path => /jobs
    fill #id_redirect_link => https://example.org/careers
    click main button[type=submit]
    see li.success
- say: Change my last name to {{surname}}
  kind: change
  values: {surname: Quinn-Harper}
  want: {user nora.last_name: Quinn-Harper}
  solve: |
    click .sidebar-footer__account
    click .sidebar a:has-text("Account")
    fill #id_name_email-last_name => Quinn-Harper
    click button:has-text("Save")
    see li.success
- say: switch the admin to dark mode
  kind: change
  from: /admin/account/
  want: {user nora.theme: dark}
  solve: |
    select #id_theme-theme => Dark
    click button:has-text("Save")
    see li.success
- say: Give Felix Braun the Editors role
  kind: change
  from: /admin/users/
  want: {user felix.groups: Editors}
  solve: |
    click a:has-text("Felix Braun")
    click #tab-label-roles
    click label:has-text("Editors")
    click button:has-text("Save")
    see li.success
- say: Create a collection named "Christmas 2027" under Root
  kind: change
  want: {collection 3.name: Christmas 2027}
  solve: |
    click .sidebar button:has-text("Settings")
    click .sidebar a:has-text("Collections")
    click a:has-text("Add a collection")
    fill #id_name => Christmas 2027
    select #id_parent => Root
    click main button[type=submit]
    see li.success
