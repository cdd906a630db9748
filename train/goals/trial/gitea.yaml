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
- say: open issue 4 in storefront
  kind: find
  url: ['/maya/storefront/issues/4(\?|$)']
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/issues"]
    click a:has-text("Gift vouchers")
- say: Someone reported that pictures take ages to appear on phones. Can you find that issue?
  kind: find
  from: /maya/storefront
  url: ['/maya/storefront/issues/6(\?|$)']
  solve: |
    click a[href="/maya/storefront/issues"]
    click a:has-text("Photos load slowly")
- say: Show me the commit history of oven-timer
  kind: find
  url: ['/maya/oven-timer/(commits/(branch|commit)/\w+/?|graph)(\?|$)']
  solve: |
    click a[href="/maya/oven-timer"]
    click a[href="/maya/oven-timer/commits/branch/main"]
- say: show the diff of the latest commit
  kind: find
  from: /maya/storefront
  url: ['/maya/storefront/commit/[0-9a-f]+']
  solve: click a[href*="/maya/storefront/commit/"]
- say: go to priya's profile
  kind: find
  url: [':\d+/priya(\?tab=(repositories|overview))?$']
  solve: |
    click "Explore"
    click a[href^="/explore/users"]
    click a[href="/priya"]
- say: What has tomas been up to? Open his public activity.
  kind: find
  url: ['/tomas\?.*tab=activity']
  solve: |
    click "Explore"
    click a[href^="/explore/users"]
    click a[href="/tomas"]
    click a[href="/tomas?tab=activity"]
- say: Which issues are assigned to me?
  kind: find
  url: ['/issues\?']
  shows: [Show allergens]
  hides: [Gift vouchers, Basket empties, Photos load slowly]
  solve: |
    click #navbar a[href="/issues"]
    click a:has-text("Assigned to you")
- say: show me the storefront issues with the feature label
  kind: find
  url: ['/issues\?.*labels=2(&|$)']
  shows: [Show allergens, Gift vouchers]
  hides: [Basket empties]
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/issues"]
    click .label-filter
    click .label-filter a.item:has-text("feature")
- say: Open the Easter launch milestone
  kind: find
  from: /maya/storefront
  url: ['/maya/storefront/(milestone/1(\?|$)|issues\?.*milestone=1(&|$))']
  solve: |
    click a[href="/maya/storefront/issues"]
    click a[href="/maya/storefront/milestones"]
    click a:has-text("Easter launch")
- say: take me to the branch settings of the storefront repo
  kind: find
  url: ['/maya/storefront/settings/branches$']
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/settings"]
    click a[href="/maya/storefront/settings/branches"]
- say: Where can I switch to a dark theme? Just take me to the page.
  kind: find
  url: ['/user/settings/appearance$']
  solve: |
    click #navbar .dropdown:has(img.avatar)
    click a[href="/user/settings"]
    click a[href="/user/settings/appearance"]
- say: search the issues for VAT
  kind: find
  from: /maya/storefront/issues
  url: ['/issues\?(.*&)?q=VAT(&|$)']
  shows: [VAT is rounded twice]
  solve: |
    fill input[name=q] => VAT
    press input[name=q] => Enter
    see input[name=q][value=VAT]
- say: Open the README file of oven-timer in the file viewer
  kind: find
  url: ['/maya/oven-timer/src/(branch|commit)/\w+/README\.md']
  solve: |
    click a[href="/maya/oven-timer"]
    click #repo-files-table a[href$="/README.md"]
- say: go to the list of labels for storefront
  kind: find
  url: ['/maya/storefront/labels(\?|$)']
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/issues"]
    click a[href="/maya/storefront/labels"]
- say: oldest first please
  kind: find
  from: /maya/storefront/issues
  url: ['/storefront/issues\?.*sort=oldest']
  shows: [Basket empties, Gift vouchers]
  solve: |
    click #issue-filters .dropdown:has-text("Sort")
    click #issue-filters a.item:text-is("Oldest")
- say: Show only the open issues that tomas wrote
  kind: find
  from: /maya/storefront/issues
  url: ['/storefront/issues\?']
  shows: [Basket empties, VAT is rounded]
  hides: [Gift vouchers, Show allergens]
  solve: |
    click #issue-filters .dropdown:has-text("Author")
    type #issue-filters .menu input => tomas
    click #issue-filters .menu .item[data-value=tomas]
    see #issue-list:not(:has-text("Gift vouchers"))
- say: I'd like to see the blame for this file
  kind: find
  from: /maya/storefront/src/branch/main/README.md
  url: ['/maya/storefront/blame/.*README\.md']
  solve: click a:text-is("Blame")
- say: Take me to where I add an SSH key to my account
  kind: find
  url: ['/user/settings/keys$']
  solve: |
    click #navbar .dropdown:has(img.avatar)
    click a[href="/user/settings"]
    click a[href="/user/settings/keys"]
- say: oven-timer deploy keys
  kind: find
  url: ['/maya/oven-timer/settings/keys$']
  solve: |
    click a[href="/maya/oven-timer"]
    click a[href="/maya/oven-timer/settings"]
    click a[href="/maya/oven-timer/settings/keys"]
- say: Does storefront have a wiki yet? Open it.
  kind: find
  url: ['/maya/storefront/wiki/?(\?|$)']
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/wiki"]
- say: list this repo's tags, not the releases
  kind: find
  from: /maya/storefront
  url: ['/maya/storefront/tags(\?|$)']
  solve: click a[href="/maya/storefront/tags"]
- say: Label the slow photos issue as urgent
  kind: change
  from: /maya/storefront/issues
  want: {issue storefront 6.labels: urgent}
  solve: |
    click a:has-text("Photos load slowly")
    click .issue-sidebar-combo .dropdown:has-text("Labels")
    click .issue-sidebar-combo .menu .item:has-text("urgent")
    click #issue-title-display h1
    see .timeline-item.event:has-text("urgent")
- say: this belongs in the Wholesale milestone
  kind: change
  from: /maya/storefront/issues/3
  want: {issue storefront 3.milestone: Wholesale}
  solve: |
    click .issue-sidebar-combo .dropdown:has-text("Milestone")
    click .issue-sidebar-combo .menu .item:has-text("Wholesale")
    see .timeline-item.event:has-text("Wholesale")
- say: The old phone number is back in the footer. Reopen that issue.
  kind: change
  from: /maya/storefront/issues
  want: {issue storefront 5.closed: ''}
  solve: |
    click a[href*="state=closed"]
    click a:has-text("old phone number")
    click #status-button
    see #status-button:has-text("Close")
- say: pin the allergens issue
  kind: change
  from: /maya/storefront/issues
  want: {issue storefront 2.pinned: '1'}
  solve: |
    click a:has-text("Show allergens")
    click button:has(.octicon-pin)
    see button:has-text("Unpin")
- say: We need this done by 20 March 2028, can you put that deadline on it?
  kind: change
  from: /maya/storefront/issues/1
  want: {issue storefront 1.due: '2028-03-20'}
  solve: |
    fill .issue-due-form input[type=date] => 2028-03-20
    click .issue-due-form button
    see .timeline-item.event:has-text("due date")
- say: 'Add a label "question" to storefront, colour #0052cc, described as "Needs an answer from the bakers"'
  kind: change
  want: {label 5.name: question, label 5.description: Needs an answer from the bakers, label 5.color: '#0052cc'}
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/issues"]
    click a[href="/maya/storefront/labels"]
    click button:has-text("New Label")
    fill .modal [name=color] => #0052cc
    fill .modal [name=title] => question
    fill .modal [name=description] => Needs an answer from the bakers
    click .modal .primary.button
    see li:has-text("Needs an answer")
- say: rename the feature label to enhancement
  kind: change
  from: /maya/storefront/labels
  want: {label 2.name: enhancement}
  may: ['issue storefront [24].labels']
  solve: |
    click li:has-text("feature") .edit-label-button
    fill .modal [name=title] => enhancement
    click .modal .primary.button
    see li:has-text("enhancement")
- say: Easter is over, so close the Easter launch milestone
  kind: change
  from: /maya/storefront/issues
  want: {milestone 1.closed: '1'}
  solve: |
    click a[href="/maya/storefront/milestones"]
    click a[data-url$="/milestones/1/close"]
    see .milestone-list:not(:has-text("Easter"))
- say: Set my display name to Maya Okafor, my bio to Head baker and hide my email address
  kind: change
  want: {user maya.full_name: Maya Okafor, user maya.description: Head baker, user maya.private_email: '1'}
  solve: |
    click #navbar .dropdown:has(img.avatar)
    click a[href="/user/settings"]
    fill [name=full_name] => Maya Okafor
    fill [name=description] => Head baker
    click label:has-text("Hide Email")
    click button:has-text("Update Profile")
- say: Please add orders@example.org as a second email address on my account
  kind: change
  from: /user/settings
  want: {email orders@example.org.present: '1'}
  solve: |
    click a[href="/user/settings/account"]
    fill input#email => orders@example.org
    click button:has-text("Add Email")
- say: follow tomas
  kind: change
  from: /tomas/delivery-routes
  want: {user tomas.followers: '1'}
  solve: |
    click a[href="/tomas"]
    click button:has-text("Follow")
    see button:has-text("Unfollow")
- say: Start a project board in storefront called Summer menu
  kind: change
  want: {project 1.title: Summer menu}
  solve: |
    click a[href="/maya/storefront"]
    click a[href="/maya/storefront/projects"]
    click a:has-text("New Project")
    fill [name=title] => Summer menu
    click button:has-text("Create Project")
- say: File a new issue, title {{title}}, with this text as the body {{body}}
  kind: change
  from: /maya/storefront/releases
  values: {title: Opening hours are wrong, body: We close at two on Saturdays.}
  want: {issue storefront 7.title: Opening hours are wrong, issue storefront 7.content: We close at two on Saturdays\.}
  solve: |
    click a[href="/maya/storefront/issues"]
    click a:has-text("New Issue")
    fill #issue_title => Opening hours are wrong
    fill textarea[name=content] => We close at two on Saturdays.
    click button:has-text("Create Issue")
    see #issue-title-display
