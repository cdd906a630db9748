- say: Show the list of domains
  kind: find
  url: ['/list\.php\?table=domain']
  shows: ['edit=summerfair\.example', 'edit=alderdental\.example']
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click .dropdown-menu a:text-is("Domain List")
- say: who is allowed to manage this mail server? show me them all
  kind: find
  url: ['/list\.php\?table=admin(&|$)']
  solve: |
    click a.dropdown-toggle:has-text("Admin List")
    click .dropdown-menu a:text-is("Admin List")
- say: Show the mailboxes of kestrellaw.example
  kind: find
  url: ['/list(-virtual)?\.php']
  shows: ['table=mailbox&amp;edit=george%40kestrellaw', 'table=mailbox&amp;edit=tom%40kestrellaw']
  hides: ['table=mailbox&amp;edit=helen']
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    select select[name=domain] => kestrellaw.example
    see h4:has-text("kestrellaw")
- say: Open the log for brightbikes.example
  kind: find
  url: ['/viewlog\.php']
  shows: ['actions for\s+brightbikes\.example']
  solve: |
    click a:text-is("View Log")
    select select[name=fDomain] => brightbikes.example
    see h4:has-text("brightbikes")
- say: Which outside accounts do we pull mail in from?
  kind: find
  url: ['/list\.php\?table=fetchmail']
  shows: ['pop\.townnet', 'imap\.oldfirm']
  solve: |
    click a.dropdown-toggle:has-text("Fetch Email")
    click .dropdown-menu a:text-is("Fetch Email")
- say: Open the settings of the domain oakchoir.example
  kind: find
  url: ['/edit\.php\?table=domain&edit=oakchoir\.example$']
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click .dropdown-menu a:text-is("Domain List")
    click a[href$="edit=oakchoir.example"]
- say: where does mail to partners@kestrellaw.example end up?
  kind: find
  shows: ['edit=partners%40kestrellaw|Edit forwarding settings.*partners@kestrellaw']
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    select select[name=domain] => kestrellaw.example
    see h4:has-text("kestrellaw")
- say: I'd like to read George's out-of-office message
  kind: find
  from: /list-virtual.php?domain=kestrellaw.example
  url: ['/vacation\.php\?username=george@kestrellaw\.example']
  solve: click a[href^="vacation.php?username=george"]
- say: Open Annabel Reid's mailbox for editing
  kind: find
  from: /list-virtual.php?domain=brightbikes.example
  url: ['/edit\.php\?table=mailbox&edit=annabel@brightbikes\.example$']
  solve: click a[href*="table=mailbox&edit=annabel"]
- say: Show only the aliases of this domain
  kind: find
  from: /list-virtual.php?domain=brightbikes.example
  url: ['/list-virtual\.php']
  shows: ['edit=repairs%40brightbikes']
  hides: ['id="mailbox_table"', 'edit=partners']
  solve: click a[href$="tab=alias"]
- say: Search all addresses for anna
  kind: find
  url: ['/list-virtual\.php']
  shows: ['Searching for:\s+anna\s*<']
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    fill input[name="search[_]"] => anna
    press input[name="search[_]"] => Enter
    see h4:has-text("Searching for")
- say: Which domains does felix@harbourhost.example look after?
  kind: find
  url: ['table=domain|table=admin&edit=felix@harbourhost']
  shows: ['brightcycles\.example']
  hides: ['edit=alderdental']
  solve: |
    click a.dropdown-toggle:has-text("Admin List")
    click .dropdown-menu a:text-is("Admin List")
    click a:text-is("felix@harbourhost.example")
- say: Go to the page for changing my password
  kind: find
  from: /list.php?table=domain
  url: ['/edit\.php\?table=(adminpassword|admin&edit=dana@harbourhost\.example)$']
  solve: click a:text-is("Password")
- say: We've signed a new customer. Bring up the form for adding their domain, I'll fill it in myself
  kind: find
  url: ['/edit\.php\?table=domain$']
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click a:text-is("New Domain")
- say: something got changed at kestrellaw.example and nobody owns up, show me its recent activity
  kind: find
  url: ['/viewlog\.php']
  shows: ['actions for\s+kestrellaw\.example']
  solve: |
    click a:text-is("View Log")
    select select[name=fDomain] => kestrellaw.example
    see h4:has-text("kestrellaw")
- say: Open the fetch entry for Marco's velomail account
  kind: find
  url: ['/edit\.php\?table=fetchmail&edit=2$']
  solve: |
    click a.dropdown-toggle:has-text("Fetch Email")
    click .dropdown-menu a:text-is("Fetch Email")
    click tr:has-text("velomail") a:text-is("edit")
- say: Add the domain millbakery.example with the description Mill Lane Bakery
  kind: change
  want:
    domain millbakery\.example\.description: Mill Lane Bakery
    domain millbakery\.example\.active: 'yes'
    domain millbakery\.example\.backup: 'no'
  may: ['domain millbakery\.example\..*', 'alias (abuse|postmaster)@millbakery\.example\..*']
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click a:text-is("New Domain")
    fill [name="value[domain]"] => millbakery.example
    fill [name="value[description]"] => Mill Lane Bakery
    click [name=submit]
- say: Create the mailbox lucy@kestrellaw.example for Lucy Chen, with a quota of 800 MB and the password {{password}}
  kind: change
  values: {password: quiet-brief-47}
  want:
    mailbox lucy@kestrellaw\.example\.name: Lucy Chen
    mailbox lucy@kestrellaw\.example\.password: quiet-brief-47
    mailbox lucy@kestrellaw\.example\.active: 'yes'
    mailbox lucy@kestrellaw\.example\.quota: '800'
  may: ['alias lucy@kestrellaw\.example\..*']
  solve: |
    click a:text-is("Add Mailbox")
    fill [name="value[local_part]"] => lucy
    select [name="value[domain]"] => kestrellaw.example
    fill [name="value[password]"] => quiet-brief-47
    fill [name="value[password2]"] => quiet-brief-47
    fill [name="value[name]"] => Lucy Chen
    fill [name="value[quota]"] => 800
    click [name=submit]
    see .alert-info
- say: Add an alias returns@brightbikes.example that goes to marco@brightbikes.example
  kind: change
  want:
    alias returns@brightbikes\.example\.goto: marco@brightbikes\.example
    alias returns@brightbikes\.example\.active: 'yes'
  solve: |
    click a:text-is("Add Alias")
    fill [name="value[localpart]"] => returns
    select [name="value[domain]"] => brightbikes.example
    fill [name="value[goto]"] => marco@brightbikes.example
    click [name=submit]
- say: They want a new address "emergency" on this domain, which just passes mail on to yusuf@alderdental.example
  kind: change
  from: /list-virtual.php?domain=alderdental.example
  want:
    alias emergency@alderdental\.example\.goto: yusuf@alderdental\.example
    alias emergency@alderdental\.example\.active: 'yes'
  solve: |
    click a.btn:has-text("Add Alias"):not(:has-text("Domain"))
    fill [name="value[localpart]"] => emergency
    fill [name="value[goto]"] => yusuf@alderdental.example
    click [name=submit]
- say: Make brightcycles.example an alias domain of brightbikes.example
  kind: change
  want:
    aliasdomain brightcycles\.example\.target: brightbikes\.example
    aliasdomain brightcycles\.example\.active: 'yes'
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click a:text-is("Add Alias Domain")
    select [name="value[alias_domain]"] => brightcycles.example
    select [name="value[target_domain]"] => brightbikes.example
    click [name=submit]
- say: Add {{email}} as an admin of oakchoir.example, with the password {{password}}
  kind: change
  values: {email: ruth@oakchoir.example, password: high-note-88}
  want:
    admin ruth@oakchoir\.example\.password: high-note-88
    admin ruth@oakchoir\.example\.domains: oakchoir\.example
    admin ruth@oakchoir\.example\.super: 'no'
    admin ruth@oakchoir\.example\.active: 'yes'
  solve: |
    click a.dropdown-toggle:has-text("Admin List")
    click a:text-is("New Admin")
    fill [name="value[username]"] => ruth@oakchoir.example
    fill [name="value[password]"] => high-note-88
    fill [name="value[password2]"] => high-note-88
    select [name="value[domains][]"] => oakchoir.example
    click [name=submit]
- say: Set the quota of yusuf@alderdental.example to 1200 MB
  kind: change
  want: {mailbox yusuf@alderdental\.example\.quota: '1200'}
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    click a[href*="table=mailbox&edit=yusuf"]
    fill [name="value[quota]"] => 1200
    click [name=submit]
- say: We misspelled Tom's surname. It should read Tom Hargreaves
  kind: change
  from: /list-virtual.php?domain=kestrellaw.example
  want: {mailbox tom@kestrellaw\.example\.name: Tom Hargreaves}
  solve: |
    click a[href*="table=mailbox&edit=tom"]
    fill [name="value[name]"] => Tom Hargreaves
    click [name=submit]
- say: marco@brightbikes.example is locked out, can you give him the new password {{password}}?
  kind: change
  values: {password: spare-tube-26}
  want: {mailbox marco@brightbikes\.example\.password: spare-tube-26}
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    select select[name=domain] => brightbikes.example
    click a[href*="table=mailbox&edit=marco"]
    fill [name="value[password]"] => spare-tube-26
    fill [name="value[password2]"] => spare-tube-26
    click [name=submit]
- say: Deactivate this mailbox
  kind: change
  from: /edit.php?table=mailbox&edit=workshop%40brightbikes.example
  want: {mailbox workshop@brightbikes\.example\.active: 'no'}
  may: ['alias workshop@brightbikes\.example\.active']
  solve: |
    click [name="value[active]"]
    click [name=submit]
- say: The locum is back at the dental practice next week, so switch that mailbox on again
  kind: change
  want: {mailbox locum@alderdental\.example\.active: 'yes'}
  may: ['alias locum@alderdental\.example\.active']
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    click a[href*="table=mailbox&id=locum"]
- say: Delete the mailbox intern@brightbikes.example
  kind: change
  want: {mailbox intern@brightbikes\.example\.password: '', mailbox intern@brightbikes\.example\.active: ''}
  may: ['(mailbox|alias) intern@brightbikes\.example\..*']
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    select select[name=domain] => brightbikes.example
    click tr:has-text("Summer Intern") button
- say: that 2024 sale is long over, get rid of its address
  kind: change
  from: /list-virtual.php?domain=brightbikes.example
  want: {alias sale2024@brightbikes\.example\.goto: '', alias sale2024@brightbikes\.example\.active: ''}
  solve: click tr:has-text("sale2024") button
- say: Change the target of info@kestrellaw.example to priya@kestrellaw.example
  kind: change
  want: {alias info@kestrellaw\.example\.goto: priya@kestrellaw\.example}
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    select select[name=domain] => kestrellaw.example
    click a[href*="edit=info%40kestrellaw"]
    fill [name="value[goto]"] => priya@kestrellaw.example
    click [name=submit]
- say: annabel@brightbikes.example should get these mails too
  kind: change
  from: /edit.php?table=alias&edit=sales%40brightbikes.example
  want:
    alias sales@brightbikes\.example\.goto: anna@brightbikes\.example,annabel@brightbikes\.example,marco@brightbikes\.example
  solve: |
    append [name="value[goto]"] => annabel@brightbikes.example
    click [name=submit]
- say: Activate the jobs alias
  kind: change
  from: /list-virtual.php?domain=brightbikes.example
  want: {alias jobs@brightbikes\.example\.active: 'yes'}
  solve: click a[href*="table=alias&id=jobs"]
- say: Raise the mailbox limit of alderdental.example to 18 and its alias limit to 40
  kind: change
  want: {domain alderdental\.example\.mailboxes: '18', domain alderdental\.example\.aliases: '40'}
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click .dropdown-menu a:text-is("Domain List")
    click a[href$="edit=alderdental.example"]
    fill [name="value[mailboxes]"] => 18
    fill [name="value[aliases]"] => 40
    click [name=submit]
- say: Change the description of this domain to {{text}}
  kind: change
  from: /edit.php?table=domain&edit=kestrellaw.example
  values: {text: Kestrel and Nair LLP}
  want: {domain kestrellaw\.example\.description: Kestrel and Nair LLP}
  solve: |
    fill [name="value[description]"] => Kestrel and Nair LLP
    click [name=submit]
- say: The choir has paid its bill at last. Please turn their domain back on.
  kind: change
  want: {domain oakchoir\.example\.active: 'yes'}
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click .dropdown-menu a:text-is("Domain List")
    click a[href*="table=domain&id=oakchoir"]
- say: Delete the domain summerfair.example
  kind: change
  want: {domain summerfair\.example\.present: ''}
  may: ['domain summerfair\.example\..*']
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click .dropdown-menu a:text-is("Domain List")
    click tr:has-text("summerfair") button
- say: Can you make us the backup MX for brightcycles.example?
  kind: change
  want: {domain brightcycles\.example\.backup: 'yes'}
  solve: |
    click a.dropdown-toggle:has-text("Domain List")
    click .dropdown-menu a:text-is("Domain List")
    click a[href$="edit=brightcycles.example"]
    click [name="value[backupmx]"]
    click [name=submit]
- say: Make felix@harbourhost.example a super admin
  kind: change
  want: {admin felix@harbourhost\.example\.super: 'yes'}
  may: ['admin felix@harbourhost\.example\.domains']
  solve: |
    click a.dropdown-toggle:has-text("Admin List")
    click .dropdown-menu a:text-is("Admin List")
    click a[href*="edit=felix"]
    click [name="value[superadmin]"]
    click [name=submit]
- say: The Fixit contractor has finished the job, remove their admin account for good
  kind: change
  want: {admin contractor@fixit\.example\.password: ''}
  may: ['admin contractor@fixit\.example\..*']
  solve: |
    click a.dropdown-toggle:has-text("Admin List")
    click .dropdown-menu a:text-is("Admin List")
    click tr:has-text("contractor") button
- say: Change my admin password from {{old}} to {{new}}
  kind: change
  values: {old: salt-marsh-73, new: neap-tide-95}
  want: {admin dana@harbourhost\.example\.password: neap-tide-95}
  solve: |
    click a:text-is("Password")
    fill [name="value[oldpass]"] => salt-marsh-73
    fill [name="value[password]"] => neap-tide-95
    fill [name="value[password2]"] => neap-tide-95
    click [name=submit]
- say: George is back in the office, stop his automatic replies
  kind: change
  from: /list-virtual.php?domain=kestrellaw.example
  want: {vacation george@kestrellaw\.example\.active: 'no|', alias george@kestrellaw\.example\.goto: george@kestrellaw\.example}
  may: ['vacation george@kestrellaw\.example\..*']
  solve: |
    click a[href^="vacation.php?username=george"]
    click button[value=fBack]
- say: Set an away message for helen@alderdental.example until 30 March 2035, with the subject "On leave" and the text {{text}}
  kind: change
  values: {text: Please ring the front desk}
  want:
    vacation helen@alderdental\.example\.subject: On leave
    vacation helen@alderdental\.example\.until: '2035-03-30'
    vacation helen@alderdental\.example\.body: Please ring the front desk
    vacation helen@alderdental\.example\.active: 'yes'
  may: ['vacation helen@alderdental\.example\..*', 'alias helen@alderdental\.example\.goto']
  solve: |
    click a.dropdown-toggle:has-text("Virtual List")
    click .dropdown-menu a:text-is("Virtual List")
    click a[href^="vacation.php?username=helen"]
    fill #fActiveUntilForm => 2035/03/30 18:00
    press #fActiveUntilForm => Tab
    fill #fSubject => On leave
    fill #fBody => Please ring the front desk
    click button[value=fChange]
- say: every ten minutes is too often for Priya's old account, check it every 45 instead
  kind: change
  from: /list.php?table=fetchmail
  want: {fetch 3\.poll: '45'}
  solve: |
    click tr:has-text("priya") a:text-is("edit")
    fill [name="value[poll_time]"] => 45
    click [name=submit]
- say: When we collect Helen's mail from townnet, leave the messages on their server as well
  kind: change
  want: {fetch 1\.keep: 'yes'}
  solve: |
    click a.dropdown-toggle:has-text("Fetch Email")
    click .dropdown-menu a:text-is("Fetch Email")
    click tr:has-text("townnet") a:text-is("edit")
    click [name="value[keep]"]
    click [name=submit]
- say: If she forgets her password, the reset should go to anna.k@postbox.example
  kind: change
  from: /edit.php?table=mailbox&edit=anna%40brightbikes.example
  want: {mailbox anna@brightbikes\.example\.other: anna\.k@postbox\.example}
  solve: |
    fill [name="value[email_other]"] => anna.k@postbox.example
    click [name=submit]
