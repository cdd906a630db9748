- say: open the ticket about the VPN dropping
  kind: find
  url: ['/issue2(\?|$)']
  solve: click "VPN drops every hour"
- say: Show me the issues that nobody is assigned to
  kind: find
  url: ['assignedto=-1']
  shows: [Printer jams]
  hides: [VPN drops]
  solve: click "Show Unassigned"
- say: search for payroll
  kind: find
  url: ['(search_text|title)=payroll(&|$)|/issue4$']
  shows: [Payroll export fails]
  solve: |
    fill #search-text => payroll
    click #submit
- say: pull up issue 7
  kind: find
  url: ['/issue7(\?|$)']
  solve: click "Laptop battery is swelling"
- say: What's on my plate? List my issues.
  kind: find
  shows: [Guest wifi, Calendar invites]
  hides: [VPN drops, Printer jams]
  solve: click "Your Issues"
- say: Go to the user list and open yuki's details
  kind: find
  url: ['/user4(\?|$)']
  solve: |
    click "User List"
    click a:text-is("yuki")
- say: Use the search form to find all issues with priority urgent
  kind: find
  url: ['priority=(2|urgent)(&|$)']
  shows: [VPN drops]
  hides: [Printer jams]
  solve: |
    click a:text-is("Search")
    select select[name=priority] => urgent
    click form[name=itemSynopsis] input[type=submit]
- say: Sign in with the username marco and the password {{password}}, then open Your Details
  kind: find
  signed_out: true
  secrets: {password: espresso-77}
  url: ['/user3(\?|$)']
  shows: ['Hello,.{0,20}marco']
  solve: |
    fill [name=__login_name] => marco
    fill [name=__login_password] => espresso-77
    click input[value=Login]
    click "Your Details"
- say: Create a new issue titled "Coffee machine leaks" with priority bug
  kind: change
  want: {issue 9.title: Coffee machine leaks, issue 9.priority: bug, issue 9.status: unread}
  may: [issue 9.nosy]
  solve: |
    click "Create New"
    fill [name=title] => Coffee machine leaks
    select [name=priority] => bug
    click [name=submit_button]
- say: 'Please file an urgent ticket for marco. Title: Door badge reader is dead. Note: Nobody can get in at the back.'
  kind: change
  want:
    issue 9.title: Door badge reader is dead\.?
    issue 9.priority: urgent
    issue 9.assignee: marco
    issue 9.notes: Nobody can get in at the back\.?
  may: [issue 9.(nosy|status)]
  solve: |
    click "Create New"
    fill [name=title] => Door badge reader is dead
    select [name=priority] => urgent
    select [name=assignedto] => marco
    fill [name="@note"] => Nobody can get in at the back.
    click [name=submit_button]
- say: mark the guest wifi issue as resolved
  kind: change
  want: {issue 5.status: resolved}
  may: [issue 5.nosy]
  solve: |
    click text=Guest wifi
    select [name=status] => resolved
    click [name=submit_button]
- say: Assign "Printer jams on the second floor" to olu
  kind: change
  want: {issue 1.assignee: olu}
  may: [issue 1.nosy]
  solve: |
    click text=Printer jams
    select [name=assignedto] => olu
    click [name=submit_button]
- say: bump this one up to critical
  kind: change
  from: /desk/issue7
  want: {issue 7.priority: critical}
  may: [issue 7.nosy]
  solve: |
    select [name=priority] => critical
    click [name=submit_button]
- say: Leave a comment on the payroll export issue saying "Finance needs this by Friday"
  kind: change
  want: {issue 4.notes: Finance needs this by Friday}
  may: [issue 4.nosy]
  solve: |
    click text=Payroll export
    fill [name="@note"] => Finance needs this by Friday
    click [name=submit_button]
- say: change the title to {{title}}
  kind: change
  from: /desk/issue3
  values: {title: Projector remote needs new batteries}
  want: {issue 3.title: Projector remote needs new batteries}
  may: [issue 3.nosy]
  solve: |
    fill [name=title] => Projector remote needs new batteries
    click [name=submit_button]
- say: My extension has changed, can you update my phone number to 2188?
  kind: change
  want: {user admin.phone: '2188'}
  solve: |
    click "Your Details"
    fill [name=phone] => 2188
    click [name=submit_button]
- say: Add a user with login name greta, name Greta Holm and email greta@example.org
  kind: change
  want: {user greta.name: Greta Holm, user greta.email: greta@example.org}
  may: [user greta.(roles|password|organisation)]
  solve: |
    click "Add User"
    fill [name=username] => greta
    click [name=realname]
    fill [name=realname] => Greta Holm
    fill [name=address] => greta@example.org
    click [name=submit_button]
- say: add a new keyword "facilities"
  kind: change
  want: {keyword 4.name: facilities}
  solve: |
    click a[href="keyword?@template=item"]
    fill [name=name] => facilities
    click [name=submit_button]
- say: The keyword "sofware" has a typo. Rename it to "software".
  kind: change
  want: {keyword 3.name: software}
  solve: |
    click "Edit Existing"
    click "sofware"
    fill [name=name] => software
    click [name=submit_button]
- say: Olu has left the company, so retire that user
  kind: change
  want: {user olu.retired: .+}
  solve: |
    click "User List"
    click tr:has(> td > a:text-is("olu")) input[type=submit]
- say: Set the status of issue 6 to deferred and its priority to wish
  kind: change
  want: {issue 6.status: deferred, issue 6.priority: wish}
  may: [issue 6.nosy]
  solve: |
    click text=Standing desks
    select [name=status] => deferred
    select [name=priority] => wish
    click [name=submit_button]
- say: put yuki on the nosy list
  kind: change
  from: /desk/issue3
  want: {issue 3.nosy: '(admin,)?yuki(,admin)?'}
  solve: |
    fill [name=nosy] => yuki
    click [name=submit_button]
- say: Log in as marco and set my organisation to Field Support
  kind: change
  signed_out: true
  secrets: {password: espresso-77}
  want: {user marco.organisation: Field Support}
  solve: |
    fill [name=__login_name] => marco
    fill [name=__login_password] => espresso-77
    click input[value=Login]
    click "Your Details"
    fill [name=organisation] => Field Support
    click [name=submit_button]
