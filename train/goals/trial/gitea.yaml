- say: which storefront issues have already been closed?
  kind: find
  url: ['/storefront/issues\?.*state=closed']
  shows: [old phone number]
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/issues"]
    click a[href*="state=closed"]
- say: Find Tomas's repo for the delivery vans
  kind: find
  url: ['/tomas/delivery-routes/?$']
  solve: |
    click "Explore"
    click a[href="/tomas/delivery-routes"]
- say: storefront releases
  kind: find
  url: ['/storefront/releases(/tag/v1.0)?$']
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/releases"]
- say: Only show the ones labelled bug
  kind: find
  from: /maya/storefront/issues
  url: ['/storefront/issues\?.*labels=1(&|$)']
  hides: [Gift vouchers]
  solve: |
    click .label-filter
    click .label-filter a.item:has-text("bug")
- say: I need the list of all user accounts in the site administration
  kind: find
  url: ['/-/admin/users(\?|$)']
  solve: |
    click #navbar .dropdown:has(img.avatar)
    click a[href="/-/admin"]
    click summary:has-text("Identity")
    click a[href="/-/admin/users"]
- say: Open an issue in oven-timer titled Display flickers above 250 degrees
  kind: change
  want: {issue oven-timer 2.title: Display flickers above 250 degrees}
  solve: |
    click a[href="/maya/oven-timer"]
    click a[href="/maya/oven-timer/issues"]
    click a:has-text("New Issue")
    fill #issue_title => Display flickers above 250 degrees
    click button:has-text("Create Issue")
    see #issue-title-display
- say: Reply to the VAT rounding issue with "Fixed on staging, can you retest?"
  kind: change
  from: /maya/storefront
  want: {issue storefront 3.comments: 'Fixed on staging, can you retest\?'}
  solve: |
    click a[href="/maya/storefront/issues"]
    click a:has-text("VAT is rounded")
    fill #comment-form textarea => Fixed on staging, can you retest?
    click #comment-button
    see .render-content:has-text("Fixed on staging")
- say: the buzzer problem in oven-timer is sorted, so close that issue please
  kind: change
  want: {issue oven-timer 1.closed: '1'}
  solve: |
    click a[href="/maya/oven-timer"]
    click a[href="/maya/oven-timer/issues"]
    click a:has-text("Buzzer is too quiet")
    click #status-button
    see #status-button:has-text("Reopen")
- say: Priya should take this one
  kind: change
  from: /maya/storefront/issues/6
  want: {issue storefront 6.assignees: priya}
  solve: |
    click .issue-sidebar-combo .dropdown:has-text("Assignees")
    click .issue-sidebar-combo .menu .item:has-text("priya")
    click #issue-title-display h1
    see .timeline-item.event:has-text("assigned")
- say: Rename this issue to 'Sell gift cards online'
  kind: change
  from: /maya/storefront/issues/4
  want: {issue storefront 4.title: Sell gift cards online}
  solve: |
    click #issue-title-edit-show
    fill #issue-title-editor input => Sell gift cards online
    click #issue-title-editor .primary.button
    see h1:has-text("Sell gift cards")
- say: New milestone for storefront, Christmas orders, due 15 November 2027
  kind: change
  want: {milestone 3.name: Christmas orders, milestone 3.due: '2027-11-15'}
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/issues"]
    click a[href="/maya/storefront/milestones"]
    click a:has-text("New Milestone")
    fill [name=title] => Christmas orders
    fill [name=deadline] => 2027-11-15
    click button:has-text("Create Milestone")
- say: Nobody uses the stale label. Delete it.
  kind: change
  from: /maya/storefront/issues
  want: {label 4.name: ''}
  may: [label 4.color]
  solve: |
    click a[href="/maya/storefront/labels"]
    click li:has-text("stale") >> text=Delete
    click .modal .ok.button
    see .flash-success
- say: Put on my profile that I'm based in Leeds, and that my website is https://maya.example.org
  kind: change
  want: {user maya.location: Leeds, user maya.website: 'https://maya.example.org/?'}
  solve: |
    click #navbar .dropdown:has(img.avatar)
    click a[href="/user/settings"]
    fill [name=location] => Leeds
    fill [name=website] => https://maya.example.org
    click button:has-text("Update Profile")
- say: star tomas/delivery-routes
  kind: change
  want: {repository 3.stars: '1'}
  solve: |
    click "Explore"
    click a[href="/tomas/delivery-routes"]
    click button[aria-label=Star]
    see button[aria-label=Unstar]
- say: Change the description of the oven-timer repository to {{text}}
  kind: change
  values: {text: Timer and thermostat for both ovens}
  want: {repository 2.description: Timer and thermostat for both ovens}
  solve: |
    click a[href="/maya/oven-timer"]
    click a[href="/maya/oven-timer/settings"]
    fill [name=description] => Timer and thermostat for both ovens
    click button:has-text("Update Settings")
- say: Could you give priya access to oven-timer as a collaborator?
  kind: change
  want: {repository 2.collaborators: priya}
  solve: |
    click a[href="/maya/oven-timer"]
    click a[href="/maya/oven-timer/settings"]
    click a:has-text("Collaborators")
    fill [name=collaborator] => priya
    press [name=collaborator] => Enter
    see .flash-success
- say: I'd like to set up an organisation called night-shift
  kind: change
  want: {user night-shift.type: '1'}
  may: ['team 1\..*', user night-shift.theme]
  solve: |
    click #navbar .dropdown:has(.octicon-plus)
    click #navbar a[href="/org/create"]
    fill #org_name => night-shift
    click button:has-text("Create Organization")
- say: Log in as tomas, password {{password}}
  kind: change
  signed_out: true
  secrets: {password: proof-the-dough-7}
  shows: ['Signed in as <strong>tomas']
  solve: |
    click a:has-text("Sign In")
    fill #user_name => tomas
    fill #password => proof-the-dough-7
    click button:has-text("Sign In")
    see #navbar img.avatar
