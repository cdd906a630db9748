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
- say: What did the last edit to Supported Harbours change? Show the diff.
  kind: find
  from: /wcontent
  url: ['/wdiff\?']
  shows: [Supported Harbours, Whitby]
  solve: |
    click a:text-is("Supported Harbours")
    click .submenu a:text-is("History")
    click a.wh-difflink
- say: earlier versions of this page
  kind: find
  from: /wiki?name=Supported+Harbours
  url: ['/whistory(\?name=|/)Supported Harbours']
  solve: click .submenu a:text-is("History")
- say: I want to try out some wiki markup without breaking anything, open the sandbox
  kind: find
  url: ['/wiki(edit)?(\?name=|/)Sandbox']
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("Sandbox")
- say: Show the files as a tree
  kind: find
  url: ['/tree|/dir\?.*type=tree']
  solve: |
    click .mainmenu a:text-is("Files")
    click .submenu a:text-is("Tree-View")
- say: How big is this repository? Find me the statistics page.
  kind: find
  url: ['/stat(\?|$)']
  solve: |
    click .mainmenu a:text-is("Admin")
    click .content a:text-is("Stats")
- say: pull up the ticket about compiling on ARM
  kind: find
  from: /forum
  url: ['/(tktview|info)(/|\?name=)824421']
  solve: |
    click .mainmenu a:text-is("Tickets")
    click a:text-is("All Tickets")
    click tr:has-text("fails on ARM") a
- say: Could you show me the log of who has signed in?
  kind: find
  from: /setup
  url: ['/access_log']
  solve: click a:text-is("User Log")
- say: Add "Then run tidewatch --check." to the end of the Build Instructions wiki page
  kind: change
  from: /wcontent
  want: {wiki Build Instructions.text: 'Run make, then make install\..*Then run tidewatch --check\.?'}
  solve: |
    click a:text-is("Build Instructions")
    click .submenu a:text-is("Edit")
    see text=Loaded
    append #wikiedit-content-editor => Then run tidewatch --check.
    press #wikiedit-content-editor => Tab
    click button.wikiedit-save-close
    see .content p:has-text("check")
- say: Create a wiki page named Glossary with the text "A neap tide is a weak one."
  kind: change
  want: {wiki Glossary.present: '1', wiki Glossary.text: 'A neap tide is a weak one\.?'}
  solve: |
    click .mainmenu a:text-is("Wiki")
    click a:text-is("new wiki page")
    fill [name=name] => Glossary
    click input[value=Create]
    see #wikiedit-content-editor
    see text=/Loaded|New page|Glossary/
    type #wikiedit-content-editor => A neap tide is a weak one.
    press #wikiedit-content-editor => Tab
    click button.wikiedit-save-close
    see .content p:has-text("neap")
- say: on this page, swap Tenby for Falmouth
  kind: change
  from: /wiki?name=Supported+Harbours
  want: {wiki Supported Harbours.text: 'Whitby, Oban and Falmouth\.'}
  solve: |
    click .submenu a:text-is("Edit")
    see text=Loaded
    fill #wikiedit-content-editor => Whitby, Oban and Falmouth.
    press #wikiedit-content-editor => Tab
    click button.wikiedit-save-close
    see .content p:has-text("Falmouth")
- say: The wiki page called Tidewatch is out of date. It should say only {{text}}
  kind: change
  from: /wiki
  values: {text: Tidewatch prints tide and moon tables.}
  want: {wiki Tidewatch.text: Tidewatch prints tide and moon tables\.}
  solve: |
    click a:text-is("List of All Wiki Pages")
    click .content a:text-is("Tidewatch")
    click .submenu a:text-is("Edit")
    see text=Loaded
    fill #wikiedit-content-editor => Tidewatch prints tide and moon tables.
    press #wikiedit-content-editor => Tab
    click button.wikiedit-save-close
    see .content p:has-text("moon")
- say: Post a tech note with the timeline comment "Server moved to Oban" and the content "Expect a short outage."
  kind: change
  from: /wiki
  want: {'technote \d+.comment': Server moved to Oban}
  solve: |
    click a:text-is("new tech-note")
    fill [name=c] => Server moved to Oban
    fill [name=w] => Expect a short outage.
    click [name=preview]
    click [name=submit]
- say: Reword the commit message "Show the phase of the moon" to "Add moon phases"
  kind: change
  from: /timeline
  want: {check-in Show the phase of the moon.comment: Add moon phases}
  solve: |
    click tr:has-text("phase of the moon") a[href*="/info/"]
    click a[href*="/ci_edit"]
    fill [name=c] => Add moon phases
    click [name=preview]
    click [name=apply]
- say: tag this check-in v1.0
  kind: change
  from: /info/tip
  want: {check-in Show the phase of the moon.tags: 'trunk,v1\.0|v1\.0,trunk'}
  solve: |
    click a[href*="/ci_edit"]
    click #newtag
    fill #tagname => v1.0
    click [name=preview]
    click [name=apply]
- say: The manual ticket is only cosmetic. Set its severity accordingly and drop the priority to Low.
  kind: change
  from: /rptview/1
  want: {ticket 3.severity: Cosmetic, ticket 3.priority: Low}
  solve: |
    click tr:has-text("Manual lacks") a
    click .submenu a:text-is("Edit")
    select #severity => Cosmetic
    select #priority => Low
    click [name=preview]
    click [name=submit]
- say: change the title to Export tables as CSV or JSON
  kind: change
  from: /tktview/ee4176bae5
  want: {ticket 2.title: Export tables as CSV or JSON}
  solve: |
    click .submenu a:text-is("Edit")
    fill [name=title] => Export tables as CSV or JSON
    click [name=preview]
    click [name=submit]
- say: "Answer Bruno's forum question about the tide data: From the national tide gauges"
  kind: change
  want: {post 3.title: 'Reply: Where does the tide data come from\?', post 3.text: 'From the national tide gauges\.?'}
  solve: |
    click .mainmenu a:text-is("Forum")
    click a:has-text("Where does the tide data")
    click [name=reply]
    fill [name=content] => From the national tide gauges
    click [name=preview]
    click [name=submit]
- say: Please describe the project as "Tide tables for small harbours" and set the tarball prefix to tidewatch
  kind: change
  from: /setup
  want:
    setting project-description.value: Tide tables for small harbours
    setting short-project-name.value: tidewatch
  solve: |
    click a:text-is("Configuration")
    fill [name=pd] => Tide tables for small harbours
    fill #spn => tidewatch
    click [name=submit]
- say: Let people register their own accounts. It's somewhere in the access settings.
  kind: change
  want: {setting self-register.value: '1'}
  solve: |
    click .mainmenu a:text-is("Admin")
    click .content a:text-is("Access")
    click [name=selfreg]
    click [name=submit]
- say: give bruno the Moderate Forum capability
  kind: change
  from: /setup_ulist
  want: {user bruno.capabilities: '[234]*5uv'}
  solve: |
    click a:text-is("bruno")
    click [name=a5]
    click [name=apply]
