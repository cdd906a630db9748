- say: Open the ticket "VPN drops every hour"
  kind: find
  url: ['/Ticket/Display\.html\?(.*[&;])?id=3([&;]|$)']
  solve: click a:text-is("VPN drops every hour")
- say: Go to ticket 14
  kind: find
  url: ['/Ticket/Display\.html\?(.*[&;])?id=14([&;]|$)']
  solve: |
    fill #simple-search [name=q] => 14
    press #simple-search [name=q] => Enter
    see #page-basics
- say: Is anyone dealing with the leaking radiator? Pull up that request
  kind: find
  url: ['/Ticket/(Display|History)\.html\?(.*[&;])?id=10([&;]|$)']
  solve: |
    click a:text-is("Facilities")
    click a:has-text("Radiator leaks")
- say: Show the tickets in the Billing queue
  kind: find
  url: ['/Search/(Results|Simple)\.html']
  shows: ['data-record-id="13"', 'data-record-id="14"']
  hides: ['data-record-id="([1-9]|1[0-25-7])"']
  solve: click a:text-is("Billing")
- say: Search the tickets for {{word}}
  kind: find
  values: {word: printer}
  url: ['/Search/(Results|Simple)\.html']
  shows: ['data-record-id="1"', 'data-record-id="2"', 'data-record-id="17"']
  hides: ['data-record-id="([3-9]|1[0-68])"']
  solve: |
    fill #simple-search [name=q] => printer
    press #simple-search [name=q] => Enter
    see a:has-text("Bulk Update")
- say: Which requests has nobody picked up yet? I want the full list, not the box on the front page
  kind: find
  url: ['/Search/(Results|Simple)\.html']
  shows:
    - data-record-id="2"
    - data-record-id="5"
    - data-record-id="11"
    - data-record-id="15"
    - data-record-id="16"
    - data-record-id="17"
  hides: ['data-record-id="([1346-9]|1[02348])"']
  solve: click a:has-text("newest unowned tickets")
- say: Show this ticket's history page
  kind: find
  from: /Ticket/Display.html?id=1
  url: ['/Ticket/History\.html\?(.*[&;])?id=1([&;]|$)']
  solve: |
    click #page-history
- say: This is part of a bigger job, take me to the ticket that it belongs under
  kind: find
  from: /Ticket/Display.html?id=8
  url: ['/Ticket/Display\.html\?(.*[&;])?id=7([&;]|$)']
  solve: click a:has-text("Replace the campus wifi")
- say: Who reported this? Open their profile
  kind: find
  from: /Ticket/Display.html?id=13
  url: ['/(User/Summary|Admin/Users/Modify)\.html\?(.*[&;])?id=39([&;]|$)']
  solve: click a[href="/User/Summary.html?id=39"]
- say: Open the article Connecting to the wifi
  kind: find
  url: ['/Articles/Article/Display\.html\?(.*[&;])?id=2([&;]|$)']
  solve: |
    click #articles
    click a:text-is("Connecting to the wifi")
- say: How does someone get their money back? There's a knowledge base page on it
  kind: find
  url: ['/Articles/Article/Display\.html\?(.*[&;])?id=3([&;]|$)']
  solve: |
    click #articles
    click a:text-is("Claiming a refund")
- say: List the queues in the admin area
  kind: find
  url: ['/Admin/Queues/(index\.html)?(\?.*)?$']
  solve: |
    hover #admin
    click #admin-queues
- say: who's in the Caretakers group?
  kind: find
  url: ['/(Admin/Groups/Members|Group/Summary)\.html\?(.*[&;])?id=65([&;]|$)']
  solve: |
    hover #admin
    click #admin-groups
    click a:text-is("Caretakers")
    click #page-members
- say: Open the Resolved by owner report
  kind: find
  url: ['/Reports/ResolvedByOwner\.html']
  solve: |
    hover #reports
    click a:text-is("Resolved by owner")
- say: Show my reminders
  kind: find
  url: ['/Tools/MyReminders\.html']
  solve: click a:text-is("My reminders")
- say: I need to see how this RT is set up, where's the system configuration?
  kind: find
  url: ['/Admin/Tools/(Configuration|EditConfig)\.html']
  solve: |
    hover #admin
    hover #admin-tools
    click #admin-tools-configuration
- say: Create a ticket in the Facilities queue with the subject "Window will not close"
  kind: change
  want: {ticket 19.subject: Window will not close, ticket 19.queue: '5', ticket 19.status: new}
  may: [ticket 19.(type|owner), ticket 19 Requestor.people]
  solve: |
    fill form[action="/index.html"] [name=Subject] => Window will not close
    select form[action="/index.html"] select[name=Queue] => Facilities
    click [name=SubmitTicket]
- say: Log a new request for IT Support titled {{title}}, described as {{details}}
  kind: change
  values: {title: Monitor stays black, details: The power light is on but there is no picture}
  want:
    ticket 19.subject: Monitor stays black
    ticket 19.queue: '3'
    ticket 19.status: new
    ticket 19 create.text: '(.*>)?\s*The power light is on but there is no picture\.?\s*(<.*)?'
  may: [ticket 19.(type|owner), ticket 19 Requestor.people]
  solve: |
    fill form[action="/index.html"] [name=Subject] => Monitor stays black
    select form[action="/index.html"] select[name=Queue] => IT Support
    fill textarea[name=Content] => The power light is on but there is no picture
    click [name=SubmitTicket]
- say: Add a comment to this ticket saying "The firewall logs show a timeout"
  kind: change
  from: /Ticket/Display.html?id=3
  want: {ticket 3 comment.text: '(.*>)?\s*The firewall logs show a timeout\.?\s*(<.*)?'}
  solve: |
    hover #page-actions
    click #page-actions-comment
    see .cke_button__bold:not(.cke_button_disabled)
    type iframe.cke_wysiwyg_frame >> internal:control=enter-frame >> body => The firewall logs show a timeout
    click [name=SubmitTicket]
- say: Bruno is waiting to hear from us, so write back to him on this ticket with {{answer}}
  kind: change
  from: /Ticket/Display.html?id=13
  values: {answer: We will refund the second charge this week}
  want: {ticket 13 correspond.text: '(.*>)?\s*We will refund the second charge this week\.?\s*(<.*)?'}
  may: [ticket 13.told]
  solve: |
    hover #page-actions
    click #page-actions-reply
    see .cke_button__bold:not(.cke_button_disabled)
    type iframe.cke_wysiwyg_frame >> internal:control=enter-frame >> body => We will refund the second charge this week
    click [name=SubmitTicket]
- say: Resolve the ticket "Printer jams on the second floor"
  kind: change
  want: {ticket 1.status: resolved}
  solve: |
    click a:text-is("Printer jams on the second floor")
    hover #page-actions
    click #page-actions-resolve
    click [name=SubmitTicket]
- say: We're waiting on the supplier, so put this on hold
  kind: change
  from: /Ticket/Display.html?id=12
  want: {ticket 12.status: stalled}
  solve: |
    hover #page-actions
    click #page-actions-stall
    click [name=SubmitTicket]
- say: Clara is locked out again, reopen ticket 6
  kind: change
  want: {ticket 6.status: open}
  solve: |
    fill #simple-search [name=q] => 6
    press #simple-search [name=q] => Enter
    see #page-basics
    hover #page-actions
    click #page-actions-re-open
    click [name=SubmitTicket]
- say: Reject the ticket "You have won a cruise"
  kind: change
  want: {ticket 15.status: rejected}
  may: [ticket 15.(started|told)]
  solve: |
    click a:text-is("You have won a cruise")
    hover #page-actions
    click #page-actions-reject
    click [name=SubmitTicket]
- say: I'll handle the swollen laptop battery myself, make that ticket mine
  kind: change
  want: {ticket 5.owner: mira}
  solve: click a[href*="Action=Take&id=5"]
- say: Assign this ticket to Joanna Reyes
  kind: change
  from: /Ticket/Display.html?id=2
  want: {ticket 2.owner: joanna}
  solve: |
    click #page-basics
    select select[name=Owner] => joanna (Joanna Reyes)
    click [name=SubmitTicket]
- say: Set the priority of "Replace the campus wifi" to High
  kind: change
  want: {ticket 7.priority: '100'}
  solve: |
    click a:text-is("Replace the campus wifi")
    click #page-basics
    select select[name=Priority] => High
    click [name=SubmitTicket]
- say: The flickering projector was filed in the wrong place. Can you hand it over to the IT Support queue?
  kind: change
  want: {ticket 16.queue: '3'}
  solve: |
    click a:has-text("Projector flickers")
    click #page-basics
    select select[name=Queue] => IT Support
    click [name=SubmitTicket]
- say: Change the subject of this ticket to {{subject}}
  kind: change
  from: /Ticket/Display.html?id=9
  values: {subject: Move the file server to new hardware}
  want: {ticket 9.subject: Move the file server to new hardware}
  solve: |
    click #page-basics
    fill [name=Subject] => Move the file server to new hardware
    click [name=SubmitTicket]
- say: This has to be finished by 2031-03-14, set that as its deadline
  kind: change
  from: /Ticket/Display.html?id=7
  want: {ticket 7.due: '2031-03-14'}
  solve: |
    click #page-dates
    fill [name=Due_Date] => 2031-03-14
    press [name=Due_Date] => Escape
    click [name=SubmitTicket]
- say: I spent 45 minutes on the VPN drops ticket, please record that
  kind: change
  want: {ticket 3.worked: '45'}
  solve: |
    click a:text-is("VPN drops every hour")
    click #page-basics
    fill [name=TimeWorked] => 45
    click [name=SubmitTicket]
- say: Set the Building of the ticket "Radiator is cold in room 21" to Science Block
  kind: change
  want: {ticket 11 Building.value: Science Block}
  solve: |
    click a:has-text("Radiator is cold")
    click #page-basics
    select select.CF-2-Edit => Science Block
    click [name=SubmitTicket]
- say: Add alice@harbour.example as a Cc on this ticket
  kind: change
  from: /Ticket/Display.html?id=3
  want: {ticket 3 Cc.people: alice}
  solve: |
    click #page-people
    select select[name=WatcherTypeEmail1] => Cc
    fill [name=WatcherAddressEmail1] => alice@harbour.example
    click [name=SubmitTicket]
- say: This is a duplicate of ticket 1, merge it into that one
  kind: change
  from: /Ticket/Display.html?id=17
  want: {ticket 17.merged_into: '1'}
  may: [ticket 17.(status|started|owner), ticket 1 Requestor.people, link 17 MergedInto 1.present]
  solve: |
    click #page-links
    fill [name="17-MergeInto"] => 1
    click [name=SubmitTicket]
- say: Make ticket 9 depend on ticket 7
  kind: change
  want: {link 9 DependsOn 7.present: 'yes'}
  solve: |
    click a:text-is("Migrate the file server")
    click #page-links
    fill [name="9-DependsOn"] => 7
    click [name=SubmitTicket]
- say: Add a reminder "Chase the bank" to this ticket
  kind: change
  from: /Ticket/Display.html?id=13
  want: {ticket 19.subject: Chase the bank, ticket 19.type: reminder, link 19 RefersTo 13.present: 'yes'}
  may: [ticket 19.(status|queue|owner|started)]
  solve: |
    click #page-reminders
    fill [name=NewReminder-Subject] => Chase the bank
    click input[value="Save Changes"]
- say: Create a queue called Admissions with the description "Applications and enrolment"
  kind: change
  want: {queue 8.name: Admissions, queue 8.description: Applications and enrolment}
  may: [queue 8.lifecycle, queue 8 Owner.people]
  solve: |
    hover #admin
    hover #admin-queues
    click #admin-queues-create
    fill [name=Name] => Admissions
    fill [name=Description] => Applications and enrolment
    click [name=Submit]
- say: Rename the Billing queue to Finance
  kind: change
  want: {queue 6.name: Finance}
  solve: |
    hover #admin
    click #admin-queues
    click a:text-is("Billing")
    fill [name=Name] => Finance
    click [name=Submit]
- say: The open day is long over, so switch off its queue
  kind: change
  want: {queue 7.disabled: '1'}
  solve: |
    hover #admin
    click #admin-queues
    click a:text-is("Open Day 2024")
    click label[for=Enabled]
    click [name=Submit]
- say: Create a group named Night Shift
  kind: change
  want: {group new.name: Night Shift}
  solve: |
    hover #admin
    hover #admin-groups
    click #admin-groups-create
    fill [name=Name] => Night Shift
    click [name=ModifyGroup] input[value=Create]
- say: jonas has been promoted, put him in Helpdesk Leads as well
  kind: change
  want: {group 64.members: 'jonas,mira'}
  solve: |
    hover #admin
    click #admin-groups
    click a:text-is("Helpdesk Leads")
    click #page-members
    fill [name=AddMembersUsers] => jonas
    click input[value="Modify Members"]
- say: Pete Lawson has left the college. Make sure he can no longer use his account
  kind: change
  want: {user 35.disabled: '1'}
  may: [user 35.staff]
  solve: |
    hover #admin
    click #admin-users
    click a:text-is("pete")
    click label[for=Enabled]
    click input[value="Save Changes"]
- say: Set my mobile phone number to {{number}}
  kind: change
  values: {number: 555-0177}
  want: {user 27.mobile_phone: 555-0177}
  solve: |
    hover #preferences
    hover #preferences-settings
    click #preferences-settings-about_me
    fill [name=MobilePhone] => 555-0177
    click input[value="Save Preferences"]
- say: I'm working from Lisbon now, could you switch my time zone to match?
  kind: change
  want: {user 27.zone: Europe/Lisbon|Portugal}
  solve: |
    hover #preferences
    hover #preferences-settings
    click #preferences-settings-about_me
    click select[name=Timezone] ~ button
    click .dropdown-item:has-text("Europe/Lisbon")
    click input[value="Save Preferences"]
- say: Change the summary of this article to "Remote access for staff"
  kind: change
  from: /Articles/Article/Display.html?id=1
  want: {article 1.summary: Remote access for staff}
  solve: |
    click #page-modify
    fill [name=Summary] => Remote access for staff
    click [name=Submit]
