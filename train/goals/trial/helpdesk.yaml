- say: open the ticket about the VPN
  kind: find
  url: ['/tickets/2/$']
  solve: click a:has-text("VPN drops")
- say: Somebody complained about overtime on their payslip. Can you find that ticket and open it?
  kind: find
  url: ['/tickets/4/$']
  solve: |
    fill #search_query => overtime
    press #search_query => Enter
    click a:has-text("Overtime missing")
- say: knowledge base articles on expenses
  kind: find
  url: ['/kb/expenses/$']
  solve: |
    click a:has-text("Knowledge Base")
    click a[href="/kb/expenses/"]
- say: I need the report of queues by status
  kind: find
  url: ['/reports/queuestatus/']
  solve: |
    click a:has-text("Reports")
    click text=Create new report
    click a[href="/reports/queuestatus/"]
- say: Show me the list of email addresses that the helpdesk ignores
  kind: find
  url: ['/ignore/$']
  solve: |
    click #userDropdown
    click a:has-text("System Settings")
    click a[href="/ignore/"]
- say: Raise a Facilities ticket "Lift is stuck" with the description "It stopped between floors 1 and 2"
  kind: change
  want:
    ticket 9.title: Lift is stuck
    ticket 9.description: It stopped between floors 1 and 2
    ticket 9.queue: Facilities
    ticket 9.priority: '3'
  may: [ticket 9.(status|submitter|comments)]
  solve: |
    click a:has-text("New Ticket")
    select #id_queue => Facilities
    fill #id_title => Lift is stuck
    fill #id_body => It stopped between floors 1 and 2
    click "Submit Ticket"
- say: new critical ticket for IT, summary {{summary}}, details {{details}}
  kind: change
  values: {summary: Mail server is down, details: Nobody has had mail since nine}
  want:
    ticket 9.title: Mail server is down
    ticket 9.description: Nobody has had mail since nine
    ticket 9.queue: IT
    ticket 9.priority: '1'
  may: [ticket 9.(status|submitter|comments)]
  solve: |
    click a:has-text("New Ticket")
    select #id_queue => IT
    fill #id_title => Mail server is down
    fill #id_body => Nobody has had mail since nine
    select #id_priority => 1. Critical
    click "Submit Ticket"
- say: I'll take the leaking tap one
  kind: change
  want: {ticket 3.owner: sam}
  solve: click a[href="/tickets/3/?take"]
- say: Give the second monitor request to ravi
  kind: change
  want: {ticket 5.owner: ravi}
  solve: |
    click a:has-text("Second monitor")
    select [name=owner] => ravi
    click [name=owner] + button
- say: Reply on the printer ticket that an engineer is coming on Tuesday
  kind: change
  want: {ticket 1.comments: '.*engineer is coming on Tuesday\.?'}
  solve: |
    click a:has-text("Printer jams")
    click #respond-tab
    fill #commentBox => An engineer is coming on Tuesday
    click #ticket-respond-form [type=submit]
- say: mark this resolved with the comment "Updated the client"
  kind: change
  from: /tickets/2/
  want: {ticket 2.status: '3', ticket 2.comments: Updated the client}
  solve: |
    click #respond-tab
    fill #commentBox => Updated the client
    click #st_resolved
    click #ticket-respond-form [type=submit]
- say: The cheap watches ticket is spam. Delete it.
  kind: change
  want: {ticket 7.(title|description|status|priority|submitter|queue): ''}
  solve: |
    click a[href^="/tickets/7/delete"]
    click text=Delete It Anyway
- say: put the printer ticket on hold
  kind: change
  want: {ticket 1.held: '1'}
  solve: |
    click a:has-text("Printer jams")
    click "Actions"
    click form[action="hold/"] button
- say: The leaking tap is getting worse, bump its priority to High
  kind: change
  want: {ticket 3.priority: '2'}
  solve: |
    click a:has-text("Kitchen tap")
    click "Actions"
    click a[href="/tickets/3/edit/"]
    select #id_priority => 2. High
    click text=Save Changes
- say: Retitle it Two monitors for reception and move it to the Facilities queue
  kind: change
  from: /tickets/5/
  want: {ticket 5.title: Two monitors for reception, ticket 5.queue: Facilities}
  solve: |
    click "Actions"
    click a[href="/tickets/5/edit/"]
    fill #id_title => Two monitors for reception
    select #id_queue => Facilities
    click text=Save Changes
- say: stop emailing me when a ticket is assigned to me
  kind: change
  want: {settings 1.email_on_ticket_assign: '0'}
  solve: |
    click #userDropdown
    click a:has-text("User Settings")
    click #id_email_on_ticket_assign
    click form:has(#id_tickets_per_page) [type=submit]
- say: I'd prefer 50 tickets per page by default
  kind: change
  want: {settings 1.tickets_per_page: '50'}
  solve: |
    click #userDropdown
    click a:has-text("User Settings")
    select #id_tickets_per_page => 50
    click form:has(#id_tickets_per_page) [type=submit]
- say: Log me in. Username lena, password {{password}}
  kind: change
  from: /login/
  signed_out: true
  secrets: {password: quiet-please-7}
  shows: [/rss/user/lena/]
  solve: |
    fill #username => lena
    fill #password => quiet-please-7
    click "Login"
- say: Open ticket 5
  kind: find
  url: ['/tickets/5/$']
  solve: click a:has-text("Second monitor")
- say: show me the ticket about water dripping in the kitchen
  kind: find
  url: ['/tickets/3/$']
  solve: click a:has-text("Kitchen tap")
- say: We had a ticket about a laptop not charging, it's closed now. Could you dig it out?
  kind: find
  url: ['/tickets/8/$']
  solve: |
    click a:has-text("Reports")
    click a[href="/tickets/?queue=1&status=4"]
    click a:has-text("Laptop will not charge")
- say: Show me the open tickets in the Facilities queue
  kind: find
  url: ['/tickets/\?(.*&)?queue=2(&|$)', '[?&]status=1(&|$)']
  hides: ['id="(queue-check-[13]|status-check-[345])"[^>]*checked']
  solve: |
    click a:has-text("Reports")
    click a[href="/tickets/?queue=2&status=1&status=2"]
- say: list the tickets assigned to lena
  kind: find
  from: /tickets/
  url: ['/tickets/\?(.*&)?assigned_to=2(&|$)']
  shows: ['id="owner-check-2"[^>]*checked']
  hides: ['id="owner-check-(-1|1|3)"[^>]*checked']
  solve: |
    click #advanced-filters
    click [data-bs-target="#collapseOwner"]
    click #owner-check-2
    click "Apply Filters"
- say: Only show the high priority tickets
  kind: find
  from: /tickets/
  url: ['/tickets/\?(.*&)?priority=2(&|$)']
  shows: ['id="priority-check-2"[^>]*checked']
  hides: ['id="priority-check-[345]"[^>]*checked']
  solve: |
    click #advanced-filters
    click [data-bs-target="#collapsePriority"]
    click #priority-check-2
    click "Apply Filters"
- say: search the tickets for printer
  kind: find
  url: ['/tickets/\?(.*&)?q=printer(&|$)']
  solve: |
    fill #search_query => printer
    press #search_query => Enter
    see a:has-text("Printer jams")
- say: Is there a help article on getting onto the guest wifi?
  kind: find
  url: ['/kb/network/']
  solve: |
    click a:has-text("Knowledge Base")
    click a[href="/kb/network/"]
- say: go to the kanban board
  kind: find
  url: ['/kanban/']
  solve: click a:has-text("Kanban Board")
- say: Open the report of users by priority
  kind: find
  url: ['/reports/userpriority/']
  solve: |
    click a:has-text("Reports")
    click text=Create new report
    click a[href="/reports/userpriority/"]
- say: take me to my own settings
  kind: find
  url: [':\d+/settings/$']
  solve: |
    click #userDropdown
    click a:has-text("User Settings")
- say: Where are the canned responses managed? Take me there.
  kind: find
  url: ['/admin/helpdesk/presetreply/$']
  solve: |
    click #userDropdown
    click a:has-text("System Settings")
    click a[href="/admin/helpdesk/presetreply/"]
- say: Go to the e-mail templates in the system settings
  kind: find
  url: ['/admin/helpdesk/emailtemplate/(\?|$)']
  solve: |
    click #userDropdown
    click a:has-text("System Settings")
    click a[href="/admin/helpdesk/emailtemplate/"]
- say: show me my saved queries
  kind: find
  url: ['/saved-searches/$']
  solve: |
    click a[href="/saved-searches/"]
- say: Which Facilities tickets have been resolved?
  kind: find
  from: /reports/
  url: ['/tickets/\?(.*&)?queue=2(&|$)', '[?&]status=3(&|$)']
  hides: ['id="(queue-check-[13]|status-check-[12])"[^>]*checked']
  solve: click a[href="/tickets/?queue=2&status=3"]
- say: I'd like the report on how many days it takes us to close tickets, month by month
  kind: find
  url: ['/reports/daysuntilticketclosedbymonth/']
  solve: |
    click a:has-text("Reports")
    click text=Create new report
    click a[href^="/reports/daysuntil"]
- say: checklist templates
  kind: find
  url: ['/checklist-templates/$']
  solve: |
    click #userDropdown
    click a:has-text("System Settings")
    click a:has-text("Checklist Templates")
- say: Bring up the complaint about the chilly meeting room
  kind: find
  url: ['/tickets/6/$']
  solve: click a:has-text("Meeting room")
- say: narrow this down to the Payroll queue
  kind: find
  from: /tickets/
  url: ['/tickets/\?(.*&)?queue=3(&|$)']
  hides: ['id="queue-check-[12]"[^>]*checked']
  solve: |
    click #advanced-filters
    click [data-bs-target="#collapseQueue"]
    click #queue-check-3
    click "Apply Filters"
- say: Take me to the page where the queues are set up
  kind: find
  from: /tickets/1/
  url: ['/admin/helpdesk/queue/$']
  solve: |
    click #userDropdown
    click a:has-text("System Settings")
    click a:has-text("Maintain Queues")
- say: queues by priority report, please (not the one for users)
  kind: find
  from: /reports/
  url: ['/reports/queuepriority/']
  solve: |
    click text=Create new report
    click a[href="/reports/queuepriority/"]
- say: Ignore all mail from deals@example.net. Call the entry Watch spam.
  kind: change
  from: /ignore/
  want: {ignored 1.name: Watch spam, ignored 1.address: deals@example\.net}
  solve: |
    click a:has-text("Add an Email")
    fill #id_name => Watch spam
    fill #id_email_address => deals@example.net
    click button:has-text("Save")
- say: This ticket can't be finished until the VPN one is. Add that as a dependency.
  kind: change
  from: /tickets/5/
  want: {ticket 5.needs: '2'}
  solve: |
    click a[href$="/dependency/add/"]
    select #id_depends_on => 2 VPN drops every hour
    click input[value="Save Ticket Dependency"]
- say: add an empty checklist called Repair steps to the printer ticket
  kind: change
  want: {ticket 1.checklists: Repair steps}
  solve: |
    click a:has-text("Printer jams")
    click [data-bs-target="#createChecklistModal"]
    fill #createChecklistModal [name=name] => Repair steps
    click #createChecklistModal [type=submit]
- say: The room is cold again. Reopen this and comment "Back to 15 degrees today"
  kind: change
  from: /tickets/6/
  want: {ticket 6.status: '2', ticket 6.comments: Back to 15 degrees today}
  solve: |
    click #respond-tab
    fill #commentBox => Back to 15 degrees today
    click #st_reopened
    click #ticket-respond-form [type=submit]
- say: I can't work on the VPN ticket, leave it unassigned
  kind: change
  want: {ticket 2.owner: ''}
  solve: |
    click a:has-text("VPN drops")
    select [name=owner] => Unassigned
    click [name=owner] + button
- say: Change the description to "It jams on A3 paper only." and lower the priority to Low
  kind: change
  from: /tickets/1/
  want: {ticket 1.description: 'It jams on A3 paper only\.?', ticket 1.priority: '4'}
  solve: |
    click "Actions"
    click a[href="/tickets/1/edit/"]
    fill #id_description => It jams on A3 paper only.
    select #id_priority => 4. Low
    click text=Save Changes
- say: the tap ticket was really sent in by kim@example.org, fix the submitter's address
  kind: change
  want: {ticket 3.submitter: kim@example\.org}
  solve: |
    click a:has-text("Kitchen tap")
    click "Actions"
    click a[href="/tickets/3/edit/"]
    fill #id_submitter_email => kim@example.org
    click text=Save Changes
- say: Save this search as Morning triage
  kind: change
  from: /tickets/
  want: {saved query 1.title: Morning triage}
  solve: |
    click #queries
    fill #id_title => Morning triage
    click #save-query-tab-pane [type=submit]
- say: Please open a Payroll ticket for lena to handle, titled "P60 not received", description "Jo needs it for a loan"
  kind: change
  want:
    ticket 9.title: P60 not received
    ticket 9.description: Jo needs it for a loan
    ticket 9.queue: Payroll
    ticket 9.owner: lena
    ticket 9.priority: '3'
  may: [ticket 9.(status|submitter|comments)]
  solve: |
    click a:has-text("New Ticket")
    select #id_queue => Payroll
    fill #id_title => P60 not received
    fill #id_body => Jo needs it for a loan
    select #id_assigned_to => lena
    click "Submit Ticket"
- say: Don't show me the ticket list when I log in, and don't mail me when my tickets are changed
  kind: change
  want: {settings 1.login_view_ticketlist: '0', settings 1.email_on_ticket_change: '0'}
  solve: |
    click #userDropdown
    click a:has-text("User Settings")
    click #id_login_view_ticketlist
    click #id_email_on_ticket_change
    click form:has(#id_tickets_per_page) [type=submit]
- say: Add a pre-set reply named Thanks with the text "Thank you, we are on it."
  kind: change
  from: /system_settings/
  want: {reply 1.name: Thanks, reply 1.body: 'Thank you, we are on it\.?'}
  solve: |
    click a:has-text("Pre-Set Replies")
    click .object-tools .addlink
    fill #id_name => Thanks
    fill #id_body => Thank you, we are on it.
    click [name=_save]
- say: rename the Facilities queue to Building services
  kind: change
  from: /system_settings/
  want: {queue 2.title: Building services}
  may: ['ticket [36].queue']
  solve: |
    click a:has-text("Maintain Queues")
    click #result_list a:text-is("Facilities")
    fill #id_title => Building services
    click [name=_save]
- say: The knowledge base answer about guest wifi is outdated. It should be {{answer}}
  kind: change
  from: /system_settings/
  values: {answer: Scan the code in the lobby.}
  want: {article 1.answer: Scan the code in the lobby\.}
  solve: |
    click a:has-text("Knowledgebase Items")
    click #result_list a:has-text("guest wifi")
    fill #id_answer => Scan the code in the lobby.
    click [name=_save]
