- say: show me the roadmap
  kind: find
  url: ['/roadmap$']
  solve: click "Roadmap"
- say: Search for compass and open the ticket
  kind: find
  url: ['/ticket/5$']
  solve: |
    fill #proj-search => compass
    click #search input[type=submit]
    click a:has-text("points south")
- say: I want to see all the active tickets
  kind: find
  url: ['/report/[123](\?|$)|/query']
  shows: [Contour lines, Dark mode]
  hides: [Password reset]
  solve: |
    click "View Tickets"
    click a:has-text("Active Tickets")
- say: open the release checklist on the wiki
  kind: find
  url: ['/wiki/ReleaseChecklist$']
  solve: click "ReleaseChecklist"
- say: How is the Summer milestone going? Open its page.
  kind: find
  url: ['/milestone/Summer$']
  solve: |
    click "Roadmap"
    click a:has-text("Summer")
- say: Create a ticket with the summary "App crashes on launch"
  kind: change
  want: {ticket 8.summary: App crashes on launch, ticket 8.type: defect, ticket 8.priority: major}
  may: [ticket 8.(component|owner|status|reporter)]
  solve: |
    click "New Ticket"
    fill #field-summary => App crashes on launch
    click [name=submit]
- say: File an enhancement for the Sync component called "Sync over wifi only", minor priority
  kind: change
  want:
    ticket 8.summary: Sync over wifi only
    ticket 8.type: enhancement
    ticket 8.component: Sync
    ticket 8.priority: minor
  may: [ticket 8.(owner|status|reporter)]
  solve: |
    click "New Ticket"
    fill #field-summary => Sync over wifi only
    select #field-type => enhancement
    select #field-component => Sync
    select #field-priority => minor
    click [name=submit]
- say: report a new bug
  kind: change
  values: {summary: Altitude is shown in feet, description: It ignores the units setting}
  want: {ticket 8.summary: Altitude is shown in feet, ticket 8.description: It ignores the units setting}
  may: [ticket 8.(component|owner|status|reporter|type|priority)]
  solve: |
    click "New Ticket"
    fill #field-summary => Altitude is shown in feet
    fill #field-description => It ignores the units setting
    click [name=submit]
- say: comment "Still happens on 2.0" on this ticket
  kind: change
  from: /ticket/1
  want: {ticket 1.comments: Still happens on 2.0}
  solve: |
    fill #comment => Still happens on 2.0
    click [name=submit]
- say: This one's been fixed, close it
  kind: change
  from: /ticket/2
  want: {ticket 2.status: closed, ticket 2.resolution: fixed}
  solve: |
    click a:text-is("Modify Ticket")
    click #action_resolve
    click [name=submit]
- say: Resolve the ticket as wontfix
  kind: change
  from: /ticket/3
  want: {ticket 3.status: closed, ticket 3.resolution: wontfix}
  solve: |
    click a:text-is("Modify Ticket")
    click #action_resolve
    select #action_resolve_resolve_resolution => wontfix
    click [name=submit]
- say: hand this over to lena
  kind: change
  from: /ticket/4
  want: {ticket 4.owner: lena}
  may: [ticket 4.status]
  solve: |
    click a:text-is("Modify Ticket")
    click #action_reassign
    fill #action_reassign_reassign_owner => lena
    click [name=submit]
- say: Move the "Export routes as GPX" ticket to the Summer milestone
  kind: change
  from: /report/1
  want: {ticket 6.milestone: Summer}
  solve: |
    click a:has-text("Export routes")
    click a:text-is("Modify Ticket")
    select #field-milestone => Summer
    click [name=submit]
- say: Raise the priority to blocker and add the keyword tablet
  kind: change
  from: /ticket/5
  want: {ticket 5.priority: blocker, ticket 5.keywords: tablet}
  solve: |
    click a:text-is("Modify Ticket")
    select #field-priority => blocker
    fill #field-keywords => tablet
    click [name=submit]
- say: reopen this ticket
  kind: change
  from: /ticket/7
  want: {ticket 7.status: reopened, ticket 7.resolution: ''}
  solve: |
    click a:text-is("Modify Ticket")
    click #action_reopen
    click [name=submit]
- say: Set my full name to Sam Rowntree and my email to sam@example.org
  kind: change
  want: {preference name.value: Sam Rowntree, preference email.value: sam@example.org}
  solve: |
    click "Preferences"
    fill [name=name] => Sam Rowntree
    fill [name=email] => sam@example.org
    click text=Save changes
- say: I've moved, please change my time zone to GMT +2:00
  kind: change
  want: {preference tz.value: 'GMT \+2:00'}
  solve: |
    click "Preferences"
    click "Localization"
    select [name=tz] => GMT +2:00
    click text=Save changes
- say: Edit the TeamContacts wiki page so it just says "Ask Sam about everything"
  kind: change
  want: {wiki TeamContacts.text: Ask Sam about everything}
  solve: |
    click "TeamContacts"
    click text=Edit this page
    fill #text => Ask Sam about everything
    click [name=save]
- say: Add "Tell the testers." to the end of this page
  kind: change
  from: /wiki/ReleaseChecklist
  want: {wiki ReleaseChecklist.text: 'Run the tests, then tag the release.\s*Tell the testers\.?'}
  solve: |
    click text=Edit this page
    append #text => Tell the testers.
    click [name=save]
- say: add a milestone called Winter
  kind: change
  want: {milestone Winter.present: '1'}
  solve: |
    click "Roadmap"
    click text=Add new milestone
    fill #name => Winter
    click text=Add milestone
- say: We don't need the Someday milestone any more, get rid of it
  kind: change
  want: {milestone Someday.present: ''}
  solve: |
    click "Roadmap"
    click a:has-text("Someday")
    click input[value="Delete milestone"]
    click input[value="Delete milestone"]
- say: In the admin area, add a component named Widgets with ravi as the owner
  kind: change
  want: {component Widgets.present: '1', component Widgets.owner: ravi}
  solve: |
    click "Admin"
    click "Components"
    fill [name=name] => Widgets
    fill [name=owner] => ravi
    click [name=add]
- say: remove version 1.0
  kind: change
  from: /admin/ticket/versions
  want: {version 1.0.present: ''}
  solve: |
    click [name=sel][value="1.0"]
    click [name=remove]
- say: Grant lena the WIKI_ADMIN permission
  kind: change
  from: /admin
  want: {permission lena WIKI_ADMIN.present: '1'}
  solve: |
    click "Permissions"
    fill #gp_subject => lena
    select #action => WIKI_ADMIN
    click #addperm [name=add]
- say: Delete the TeamContacts page from the wiki
  kind: change
  want: {wiki TeamContacts.text: ''}
  solve: |
    click "TeamContacts"
    click input[value="Delete page"]
    click input[value="Delete page"]
- say: I'll take this one. Accept the ticket.
  kind: change
  from: /ticket/5
  want: {ticket 5.status: accepted, ticket 5.owner: sam}
  solve: |
    click a:text-is("Modify Ticket")
    click #action_accept
    click [name=submit]
- say: go to ticket 4
  kind: find
  url: ['/ticket/4(\?|$)']
  solve: |
    fill #proj-search => #4
    click #search input[type=submit]
- say: Can you pull up the bug where people never get the email to reset their password? I think it's closed.
  kind: find
  url: ['/ticket/7(\?|$)']
  solve: |
    fill #proj-search => password reset
    click #search input[type=submit]
    click a:has-text("never arrives")
- say: show me the history of the ReleaseChecklist page
  kind: find
  url: ['/wiki/ReleaseChecklist\?.*action=history']
  solve: |
    click "ReleaseChecklist"
    click #ctxtnav a:text-is("History")
- say: Open version 1 of the WikiStart page
  kind: find
  url: ['/(wiki(/WikiStart)?)?\?(action=view&)?version=1$']
  solve: |
    click #ctxtnav a:text-is("History")
    click td.version a:text-is("1")
- say: What did the last edit to this page change? Show me the diff.
  kind: find
  from: /wiki/WikiStart
  url: ['/wiki(/WikiStart)?\?.*action=diff', '[?&]version=2']
  solve: click a:has-text("Last modified")
- say: take me to a list of all the wiki pages
  kind: find
  url: ['/wiki/(TitleIndex|RecentChanges)(\?version=1)?$']
  solve: |
    click #ctxtnav a:text-is("Index")
- say: What's been happening in the project over the last few days?
  kind: find
  url: ['/timeline(\?|$)']
  solve: click "Timeline"
- say: show me my tickets
  kind: find
  url: ['/report/7(\?|$)|/query\?']
  shows: [Routes are duplicated]
  hides: [Contour lines, Dark mode, Export routes, privacy notice]
  solve: |
    click "View Tickets"
    click a:has-text("My Tickets")
- say: List the open tickets for the Maps component
  kind: find
  from: /ticket/1
  url: ['/query\?']
  shows: [Contour lines, Dark mode, Compass points]
  hides: [Routes are duplicated, privacy notice, Export routes]
  solve: |
    click #ticket a:text-is("Maps")
- say: show the closed tickets in the Spring milestone
  kind: find
  url: ['/query\?.*milestone=Spring']
  shows: [Password reset]
  hides: [Contour lines, Routes are duplicated]
  solve: |
    click "Roadmap"
    click a[href*="milestone=Spring"]:has-text("closed")
- say: Open the Active Tickets by Milestone report
  kind: find
  url: ['/report/3(\?|$)']
  solve: |
    click "View Tickets"
    click a:has-text("Active Tickets by Milestone")
- say: go to the admin page for ticket priorities
  kind: find
  url: ['/admin/ticket/priority/?$']
  solve: |
    click "Admin"
    click "Priorities"
- say: search for routes
  kind: find
  url: ['/search\?.*q=routes(&|$)']
  shows: [Routes are duplicated, Export routes]
  solve: |
    fill #proj-search => routes
    click #search input[type=submit]
- say: Find the help page about backing up Trac
  kind: find
  url: ['/wiki/TracBackup(\?version=1)?$']
  solve: |
    click "Help/Guide"
    click a[href="/wiki/TracBackup"]
- say: compare versions 1 and 2 of the wiki's front page
  kind: find
  from: /roadmap
  url: ['/wiki(/WikiStart)?\?.*action=diff', '[?&]version=2']
  solve: |
    click #mainnav a:text-is("Wiki")
    click #ctxtnav a:text-is("History")
    click input[value="View changes"]
- say: Which wiki pages were edited most recently? I'd like the index that goes by date.
  kind: find
  from: /wiki/TitleIndex
  url: ['/wiki/RecentChanges(\?version=1)?$']
  solve: click .wikipage a[href="/wiki/RecentChanges"]
- say: I have a file to put on the team contacts page. Get me to the upload form, I'll do the rest.
  kind: find
  url: ['/attachment/wiki/TeamContacts/?\?.*action=new']
  solve: |
    click "TeamContacts"
    click input[value="Attach file"]
- say: sort this by summary
  kind: find
  from: /report/1
  url: ['/report/1\?.*sort=summary|/query\?.*order=summary']
  solve: click th a:text-is("Summary")
- say: open the guide to wiki macros (not the general formatting one)
  kind: find
  url: ['/wiki/WikiMacros(\?version=1)?$']
  solve: |
    click #ctxtnav a:text-is("Index")
    click #content a[href="/wiki/WikiMacros"]
- say: Show me the tickets still open for Autumn
  kind: find
  url: ['/query\?.*milestone=Autumn']
  shows: [Compass points, Export routes]
  hides: [Contour lines, Dark mode]
  solve: |
    click "Roadmap"
    click a[href*="milestone=Autumn"]:has-text("active")
- say: From this list, open the one that Ravi is working on
  kind: find
  from: /report/1
  url: ['/ticket/6(\?|$)']
  solve: click a:has-text("Export routes")
- say: On the TeamContacts page add the line "Sam handles accounts." at the bottom, with the edit summary "add Sam"
  kind: change
  want:
    wiki TeamContacts.text: 'Lena looks after maps, and Ravi after sync\.\s*Sam handles accounts\.?'
    edit TeamContacts.summary: add Sam
  solve: |
    click "TeamContacts"
    click text=Edit this page
    append #text => Sam handles accounts.
    fill #comment => add Sam
    click [name=save]
- say: This page doesn't exist yet. Start it off with the text We meet on Thursdays at ten
  kind: change
  from: /wiki/MeetingNotes
  want: {wiki MeetingNotes.text: 'We meet on Thursdays at ten\.?'}
  may: [edit MeetingNotes.summary]
  solve: |
    click input[value="Create this page"]
    fill #text => We meet on Thursdays at ten
    click [name=save]
- say: rename the ReleaseChecklist wiki page to ShippingSteps
  kind: change
  want: {wiki ShippingSteps.text: 'Run the tests, then tag the release\.', wiki ReleaseChecklist.text: '|See .*'}
  may: [edit (ReleaseChecklist|ShippingSteps).summary]
  solve: |
    click "ReleaseChecklist"
    click input[value="Rename page"]
    fill [name=new_name] => ShippingSteps
    click [name=submit]
- say: People keep messing with the release checklist. Could you make that page read-only?
  kind: change
  want: {wiki ReleaseChecklist.readonly: '1'}
  may: [edit ReleaseChecklist.summary]
  solve: |
    click "ReleaseChecklist"
    click text=Edit this page
    click [name=readonly]
    click [name=save]
- say: Rewrite this page as {{text}} and give {{reason}} as the reason for the change
  kind: change
  from: /wiki/ReleaseChecklist
  values: {text: 'Freeze, test, tag and announce.', reason: new process for 2.0}
  want:
    wiki ReleaseChecklist.text: 'Freeze, test, tag and announce\.'
    edit ReleaseChecklist.summary: new process for 2\.0
  solve: |
    click text=Edit this page
    fill #text => Freeze, test, tag and announce.
    fill #comment => new process for 2.0
    click [name=save]
- say: Ravi has left, so on this page change "Ravi" to "Noor"
  kind: change
  from: /wiki/TeamContacts
  want: {wiki TeamContacts.text: 'Lena looks after maps, and Noor after sync\.'}
  may: [edit TeamContacts.summary]
  solve: |
    click text=Edit this page
    fill #text => Lena looks after maps, and Noor after sync.
    click [name=save]
- say: The Spring milestone should be called Spring 2028 from now on
  kind: change
  want: {milestone Spring.present: '', milestone Spring 2028.present: '1'}
  may: ['ticket [127].(milestone|comments)']
  solve: |
    click "Roadmap"
    click a:has-text("Spring")
    click input[value="Edit milestone"]
    fill #name => Spring 2028
    click [name=save]
- say: give the Autumn milestone the description 'Tablet fixes and GPX export'
  kind: change
  from: /roadmap
  want: {milestone Autumn.description: Tablet fixes and GPX export}
  solve: |
    click a:has-text("Autumn")
    click input[value="Edit milestone"]
    fill [name=description] => Tablet fixes and GPX export
    click [name=save]
- say: Lena is taking over the Maps component, make lena its owner
  kind: change
  from: /admin
  want: {component Maps.owner: lena}
  solve: |
    click "Components"
    click a:text-is("Maps")
    fill [name=owner] => lena
    click [name=save]
- say: We need a new ticket type, question. Please add it.
  kind: change
  want: {ticket_type question.position: '4'}
  solve: |
    click "Admin"
    click "Ticket Types"
    fill [name=name] => question
    click [name=add]
- say: Retitle the dark mode ticket "Red light mode for night hikes", make it a task and set its version to 2.0
  kind: change
  from: /report/1
  want: {ticket 3.summary: Red light mode for night hikes, ticket 3.type: task, ticket 3.version: '2\.0'}
  solve: |
    click a:has-text("Dark mode")
    click a:text-is("Modify Ticket")
    fill #field-summary => Red light mode for night hikes
    select #field-type => task
    select #field-version => 2.0
    click [name=submit]
- say: close ticket 5 as worksforme and say "Cannot reproduce on my tablet"
  kind: change
  want: {ticket 5.status: closed, ticket 5.resolution: worksforme, ticket 5.comments: Cannot reproduce on my tablet}
  solve: |
    fill #proj-search => #5
    click #search input[type=submit]
    fill #comment => Cannot reproduce on my tablet
    click a:text-is("Modify Ticket")
    click #action_resolve
    select #action_resolve_resolve_resolution => worksforme
    click [name=submit]
- say: Nobody looks at the "Active Tickets by Version" report, delete it
  kind: change
  want: {report 2.title: ''}
  solve: |
    click "View Tickets"
    click a:has-text("Active Tickets by Version")
    click input[value="Delete report"]
    click input[value="Delete report"]
