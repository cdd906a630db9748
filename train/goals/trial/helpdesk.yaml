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
