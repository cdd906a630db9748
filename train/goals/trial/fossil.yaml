- say: Show me the timeline
  kind: find
  url: ['/timeline']
  shows: [Add the tide calculator]
  solve: click .mainmenu a:text-is("Timeline")
- say: open the Build Instructions wiki page
  kind: find
  url: ['/wiki(\?name=|/)Build Instructions']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("List of All Wiki Pages")
    click a:text-is("Build Instructions")
- say: Someone asked on the forum where the tide data comes from. Can you pull up that thread?
  kind: find
  url: ['/forum(post|thread)/']
  shows: [add my own harbour]
  solve: |
    click .mainmenu a:text-is("Forum")
    click a:has-text("Where does the tide data")
- say: Open the ticket "Export tables as CSV"
  kind: find
  url: ['/(tktview|info)(/|\?name=)ee4176']
  solve: |
    click .mainmenu a:text-is("Tickets")
    click a:text-is("All Tickets")
    click tr:has-text("Export tables") a
- say: I want to read the source of moon.c
  kind: find
  url: ['/(file|artifact)']
  shows: [The moon has eight phases]
  solve: |
    click .mainmenu a:text-is("Files")
    click a:text-is("moon.c")
- say: Create a ticket with the summary "Sunrise is missing on Sundays"
  kind: change
  want: {ticket 5.title: Sunrise is missing on Sundays, ticket 5.status: Open}
  may: [ticket 5.(type|severity|comments)]
  solve: |
    click .mainmenu a:text-is("Tickets")
    click a:text-is("New ticket")
    fill [name=title] => Sunrise is missing on Sundays
    click [name=preview]
    click [name=submit]
- say: File a feature request with the summary {{summary}} and the description {{details}}
  kind: change
  from: /ticket
  values: {summary: Show heights in feet, details: Our older charts do not use metres.}
  want: {ticket 5.title: Show heights in feet, ticket 5.type: Feature_Request,
    ticket 5.comments: Our older charts do not use metres\.}
  may: [ticket 5.(status|severity)]
  solve: |
    click a:text-is("New ticket")
    fill [name=title] => Show heights in feet
    select #type => Feature_Request
    fill [name=icomment] => Our older charts do not use metres.
    click [name=preview]
    click [name=submit]
- say: Set this ticket's status to Closed and its resolution to Fixed
  kind: change
  from: /tktview/e3ccd14743
  want: {ticket 3.status: Closed, ticket 3.resolution: Fixed}
  solve: |
    click .submenu a:text-is("Edit")
    select #status => Closed
    select #resolution => Fixed
    click [name=preview]
    click [name=submit]
- say: raise the priority of the Times are an hour off in summer ticket to High
  kind: change
  from: /rptview/1
  want: {ticket 1.priority: High}
  solve: |
    click tr:has-text("an hour off") a
    click .submenu a:text-is("Edit")
    select #priority => High
    click [name=preview]
    click [name=submit]
- say: Add the comment "Planned for the next release" to this ticket
  kind: change
  from: /tktview/ee4176bae5
  want: {ticket 2.comments: 'Seen by a harbour master\. \| Planned for the next release'}
  solve: |
    click .submenu a:text-is("Edit")
    fill [name=icomment] => Planned for the next release
    click [name=preview]
    click [name=submit]
- say: Start a forum thread titled "Meetup in Oban" that says "Who is coming in July?"
  kind: change
  want: {post 3.title: 'Post: Meetup in Oban', post 3.text: 'Who is coming in July\?'}
  solve: |
    click .mainmenu a:text-is("Forum")
    click a:text-is("New Thread")
    fill [name=title] => Meetup in Oban
    fill [name=content] => Who is coming in July?
    click [name=preview]
    click [name=submit]
- say: Reply to the Plans for version 2 thread with {{message}}
  kind: change
  from: /forum
  values: {message: Tidal currents would be useful.}
  want: {post 3.title: 'Reply: Plans for version 2', post 3.text: Tidal currents would be useful\.}
  solve: |
    click a:has-text("Plans for version 2")
    click [name=reply]
    fill [name=content] => Tidal currents would be useful.
    click [name=preview]
    click [name=submit]
- say: Replace the text of this page with "Whitby, Oban, Tenby and Looe."
  kind: change
  from: /wiki?name=Supported+Harbours
  want: {wiki Supported Harbours.text: 'Whitby, Oban, Tenby and Looe\.'}
  solve: |
    click .submenu a:text-is("Edit")
    see text=Loaded
    fill #wikiedit-content-editor => Whitby, Oban, Tenby and Looe.
    press #wikiedit-content-editor => Tab
    click button.wikiedit-save-close
    see .content p:has-text("Looe")
- say: Rename the project to Tidewatch Classic
  kind: change
  want: {setting project-name.value: Tidewatch Classic}
  solve: |
    click .mainmenu a:text-is("Admin")
    click a:text-is("Configuration")
    fill #pn => Tidewatch Classic
    click [name=submit]
- say: Add a user with the login dmitri and the password {{password}}
  kind: change
  secrets: {password: neap-and-spring-9}
  want: {user dmitri.present: '1', user dmitri.password: '1'}
  may: [user dmitri.capabilities]
  solve: |
    click .mainmenu a:text-is("Admin")
    click a:text-is("Users")
    click .submenu a:text-is("Add")
    fill [name=login] => dmitri
    fill [name=pw] => neap-and-spring-9
    click [name=apply]
- say: Chloe has a new address. Change her contact info to chloe@example.org
  kind: change
  from: /setup
  want: {user chloe.info: chloe@example.org}
  solve: |
    click a:text-is("Users")
    click a:text-is("chloe")
    fill [name=info] => chloe@example.org
    click [name=apply]
- say: In the admin search settings, turn on searching for tickets and the wiki
  kind: change
  want: {setting search-tkt.value: '1', setting search-wiki.value: '1'}
  solve: |
    click .mainmenu a:text-is("Admin")
    click .content a:text-is("Search")
    click [name=st]
    click [name=sw]
    click [name=submit]
- say: make the timeline show 100 rows by default
  kind: change
  from: /setup
  want: {setting timeline-default-length.value: '100'}
  solve: |
    click .content a:text-is("Timeline")
    fill #tldl => 100
    click [name=submit]
- say: go to the wiki page that lists which harbours are supported
  kind: find
  url: ['/wiki(\?name=|/)Supported Harbours']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("List of All Wiki Pages")
    click a:text-is("Supported Harbours")
- say: Show me the history of the Build Instructions page
  kind: find
  url: ['/whistory(\?name=|/)Build Instructions']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("List of All Wiki Pages")
    click a:text-is("Build Instructions")
    click .submenu a:text-is("History")
- say: What pages are there in the wiki?
  kind: find
  url: ['/wcontent']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("List of All Wiki Pages")
- say: show me recent changes to the wiki only
  kind: find
  url: ['/timeline\?(.*&)?y=w(&|$)']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("Recent changes")
- say: Find the ticket about the times being wrong in summer and open it
  kind: find
  url: ['/(tktview|info)(/|\?name=)f66db6']
  solve: |
    click .mainmenu a:text-is("Tickets")
    click a:text-is("All Tickets")
    click tr:has-text("an hour off") a
- say: I'd like to see this ticket's change history
  kind: find
  from: /tktview/824421
  url: ['/(tkthistory|tkttimeline|info)(/|\?name=)824421\w*($|[?&](raw|y=a))']
  solve: click .submenu a:text-is("History")
- say: open the list of all tickets
  kind: find
  url: ['/rptview(/|\?rn=)1']
  shows: [Export tables as CSV, Build fails on ARM]
  solve: |
    click .mainmenu a:text-is("Tickets")
    click a:text-is("All Tickets")
- say: Open the commit "Add the tide calculator"
  kind: find
  url: ['/(info|vinfo|ci)[/?]']
  shows: ['<title>[^<]*Check-in', Add the tide calculator, README\.md]
  hides: [moon\.c]
  solve: |
    click .mainmenu a:text-is("Timeline")
    click tr:has-text("Add the tide calculator") a[href*="/info/"]
- say: Who wrote each line of tides.c? Show me the blame.
  kind: find
  url: ['/(blame|annotate|praise)\?.*filename=tides\.c']
  solve: |
    click .mainmenu a:text-is("Files")
    click a:text-is("tides.c")
    click .submenu a:text-is("Blame")
- say: take me to the forum thread on plans for version 2
  kind: find
  url: ['/forum(post|thread)/']
  shows: [What should we work on next]
  solve: |
    click .mainmenu a:text-is("Forum")
    click a:has-text("Plans for version 2")
- say: Go to the timeline settings in the admin area
  kind: find
  url: ['/setup_timeline']
  solve: |
    click .mainmenu a:text-is("Admin")
    click .content a:text-is("Timeline")
- say: open bruno's user account
  kind: find
  url: ['/setup_uedit\?id=6(&|$)']
  solve: |
    click .mainmenu a:text-is("Admin")
    click a:text-is("Users")
    click a:text-is("bruno")
- say: I keep forgetting the Markdown syntax, is there a help page for it?
  kind: find
  url: ['/md_rules']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("Markdown Wiki")
- say: show me the branches
  kind: find
  url: ['/br(list|timeline)']
  solve: click .mainmenu a:text-is("Branches")
