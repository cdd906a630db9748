- say: Open the choir mailing list
  kind: find
  url: ['/lists/choir[.@]alderbrook\.example/$']
  solve: click a:text-is("Choir")
- say: Show the members of the cycling list
  kind: find
  url: ['/lists/cycling[.@]alderbrook\.example/members/member/(\?(count|page)=.*)?$']
  solve: |
    click a:text-is("Cycling")
    click a.dropdown-toggle:has-text("Users")
    click a[href$="/members/member/"]
- say: Go to the held messages of the Garden list
  kind: find
  url: ['/lists/garden[.@]alderbrook\.example/held_messages']
  solve: |
    click a:text-is("Garden")
    click a[href$="/held_messages"]
- say: who is waiting to be let into the choir list?
  kind: find
  url: ['/lists/choir[.@]alderbrook\.example/subscription_requests']
  solve: |
    click a:text-is("Choir")
    click a:has-text("Subscription requests")
    click a[href$="/subscription_requests"]
- say: Open the domains page
  kind: find
  url: ['/postorius/domains/$']
  solve: click a:has-text("Domains")
- say: Which addresses are blocked across the whole server?
  kind: find
  url: ['/postorius/bans/']
  solve: click a[href="/postorius/bans/"]
- say: I need to know which version of Mailman Core we're running, for a bug report
  kind: find
  url: ['/postorius/system/$']
  solve: click a:has-text("System Information")
- say: Show the moderators of this list
  kind: find
  from: /postorius/lists/choir.alderbrook.example/
  url: ['/lists/choir[.@]alderbrook\.example/members/moderator/']
  solve: |
    click a.dropdown-toggle:has-text("Users")
    click a[href$="/members/moderator/"]
- say: Who isn't allowed to join this list?
  kind: find
  from: /postorius/lists/cycling.alderbrook.example/
  url: ['/lists/cycling[.@]alderbrook\.example/bans/']
  solve: click a:has-text("Ban List")
- say: open the digest settings for garden-committee
  kind: find
  url: ['/lists/garden-committee[.@]alderbrook\.example/settings/digest$']
  solve: |
    click a:text-is("Garden-committee")
    click a[href$="/settings/"]
    click a[href$="/settings/digest"]
- say: What lists am I signed up to?
  kind: find
  url: ['/postorius/(accounts/(subscriptions|per-subscription-preferences)/|(lists/)?\?role=member)$']
  solve: click a[href="?role=member"]
- say: Find the user Carla Jansen and open the page for managing her account
  kind: find
  url: ['/postorius/users/\w+/manage$']
  shows: ['carla\.jansen@example\.net']
  solve: |
    click a[href="/postorius/users"]
    click tr:has-text("Carla Jansen") a[href$="/manage"]
- say: Open Bea Lindqvist's subscription options for this list
  kind: find
  from: /postorius/lists/garden.alderbrook.example/
  url: ['/lists/garden[.@]alderbrook\.example/members/options/bea\.lindqvist@example\.net']
  solve: |
    click a.dropdown-toggle:has-text("Users")
    click a[href$="/members/member/"]
    click a:has-text("Bea Lindqvist")
- say: Take me to where I can change my password
  kind: find
  url: ['/accounts/password/change/$']
  solve: |
    click .user-button
    click a[href="/user-profile/"]
    click a:has-text("Change Password")
- say: Some addresses here keep returning mail as undeliverable. Show me how this list is set up to deal with that.
  kind: find
  from: /postorius/lists/parents.school.example/
  url: ['/lists/parents[.@]school\.example/settings/bounce_processing$']
  solve: |
    click a[href$="/settings/"]
    click a:has-text("Bounce Processing")
- say: Show the templates of the school.example domain
  kind: find
  url: ['/domains/school\.example/templates$']
  solve: |
    click a:has-text("Domains")
    click a[href$="/school.example/templates"]
- say: Create a list called chess on alderbrook.example
  kind: change
  want: {list chess.host: 'alderbrook\.example'}
  may: ['list chess\..*', 'chess owner nora@example.org\..*']
  solve: |
    click a:has-text("Create New List")
    fill #id_listname => chess
    select #id_mail_host => alderbrook.example
    click button:has-text("Create list")
- say: The school needs a new mailing list, governors@school.example. Describe it as {{description}}
  kind: change
  values: {description: Meetings of the governing board}
  want: {list governors.host: 'school\.example', list governors.description: Meetings of the governing board}
  may: ['list governors\..*', 'governors owner nora@example.org\..*']
  solve: |
    click a:has-text("Create New List")
    fill #id_listname => governors
    select #id_mail_host => school.example
    fill #id_description => Meetings of the governing board
    click button:has-text("Create list")
- say: Add the domain library.example with the description "Town library"
  kind: change
  want: {domain library.example.listed: 'yes', domain library.example.description: Town library}
  may: [domain library.example.owners]
  solve: |
    click a:has-text("Domains")
    click a:has-text("Add Domain")
    fill #id_mail_host => library.example
    fill #id_description => Town library
    click button:has-text("Create domain")
- say: We no longer own oldfair.example, so get rid of that domain
  kind: change
  want: {domain oldfair.example.listed: ''}
  may: ['domain oldfair.example\..*']
  solve: |
    click a:has-text("Domains")
    click a[href$="/oldfair.example/delete"]
    click button:has-text("Delete")
- say: Delete the Jubilee list
  kind: change
  want: {list jubilee.host: ''}
  may: ['list jubilee\..*', 'jubilee .*']
  solve: |
    click a:text-is("Jubilee")
    click a[href$="example/delete"]
    click button:has-text("Delete")
- say: Change the short description of this list to {{text}}
  kind: change
  from: /postorius/lists/cycling.alderbrook.example/
  values: {text: Sunday rides for all levels}
  want: {list cycling.description: Sunday rides for all levels}
  solve: |
    click a[href$="/settings/"]
    fill #id_description => Sunday rides for all levels
    click button:has-text("Save changes")
- say: Rename Bookclub so that it's displayed as Reading Circle
  kind: change
  want: {list bookclub.display_name: Reading Circle}
  solve: |
    click a:text-is("Bookclub")
    click a[href$="/settings/"]
    fill #id_display_name => Reading Circle
    click button:has-text("Save changes")
- say: Set the subject prefix of the Garden-committee list to [Committee]
  kind: change
  want: {list garden-committee.subject_prefix: '\[Committee\]'}
  solve: |
    click a:text-is("Garden-committee")
    click a[href$="/settings/"]
    fill #id_subject_prefix => [Committee]
    click button:has-text("Save changes")
- say: The teachers list shouldn't appear in the public directory of lists. Can you hide it?
  kind: change
  want: {list teachers.advertised: '0'}
  solve: |
    click a:text-is("Teachers")
    click a[href$="/settings/"]
    click #id_advertised_1
    click button:has-text("Save changes")
- say: Make this list's archives private
  kind: change
  from: /postorius/lists/parents.school.example/
  want: {list parents.archive_policy: '1'}
  solve: |
    click a[href$="/settings/"]
    click a:has-text("Archiving")
    click input[name=archive_policy][value=private]
    click button:has-text("Save changes")
- say: People can't send photos to garden@alderbrook.example because they're too big. Allow messages of up to 2000 KB.
  kind: change
  want: {list garden.max_message_size: '2000'}
  solve: |
    click a:text-is("Garden")
    click a[href$="/settings/"]
    click a:has-text("Message Acceptance")
    fill #id_max_message_size => 2000
    click button:has-text("Save changes")
- say: Set the subscription policy of the cycling list to Open
  kind: change
  want: {list cycling.subscription_policy: '0'}
  solve: |
    click a:text-is("Cycling")
    click a[href$="/settings/"]
    click a:has-text("Member Policy")
    select #id_subscription_policy => Open
    click button:has-text("Save changes")
- say: stop sending a greeting to people who join this list
  kind: change
  from: /postorius/lists/bookclub.alderbrook.example/
  want: {list bookclub.send_welcome_message: '0'}
  solve: |
    click a[href$="/settings/"]
    click a:has-text("Automatic Responses")
    click #id_send_welcome_message_1
    click button:has-text("Save changes")
- say: Subscribe me to the Bookclub list
  kind: change
  want: {bookclub member nora@example.org.listed: 'yes'}
  solve: |
    click a:text-is("Bookclub")
    click button:has-text("Subscribe")
- say: I've stopped singing, so I don't want to be a subscriber of this list any more. I'm staying on as its owner.
  kind: change
  from: /postorius/lists/choir.alderbrook.example/
  want: {choir member nora@example.org.listed: ''}
  solve: |
    click button:has-text("Unsubscribe")
- say: Add {{email}} to the members of the cycling list
  kind: change
  values: {email: elif.kaya@example.com}
  want: {cycling member elif.kaya@example.com.listed: 'yes'}
  solve: |
    click a:text-is("Cycling")
    click a:has-text("Mass operations")
    click a:has-text("Mass subscribe")
    fill #id_emails => elif.kaya@example.com
    click button:has-text("Subscribe users")
- say: Carl Jensen sold his bike, take him off the cycling list
  kind: change
  want: {cycling member carl.jensen@example.com.listed: ''}
  solve: |
    click a:text-is("Cycling")
    click a:has-text("Mass operations")
    click a:has-text("Mass removal")
    fill #id_emails => carl.jensen@example.com
    click form button[type=submit]
- say: Add femi.okafor@example.net as a moderator of this list
  kind: change
  from: /postorius/lists/parents.school.example/
  want: {parents moderator femi.okafor@example.net.listed: 'yes'}
  may: [parents moderator femi.okafor@example.net.moderation_action]
  solve: |
    click a.dropdown-toggle:has-text("Users")
    click a[href$="/members/moderator/"]
    fill #id_email => femi.okafor@example.net
    click button:has-text("Add moderator")
- say: Remove Bea from the owners of the Garden list
  kind: change
  want: {garden owner bea.lindqvist@example.net.listed: ''}
  may: [garden owner bea.lindqvist@example.net.moderation_action]
  solve: |
    click a:text-is("Garden")
    click a.dropdown-toggle:has-text("Users")
    click a[href$="/members/owner/"]
    click a[href*="/remove/owner/bea"]
    click form button[type=submit]
- say: The post about tomato seedlings is fine, let it through
  kind: change
  from: /postorius/lists/garden.alderbrook.example/
  want: {message 1.held: '', message 1.action: accept}
  solve: |
    click a[href$="/held_messages"]
    click tr:has-text("tomato") input[type=checkbox]
    click input[name=accept]
- say: Discard the held message about luxury watches on the Garden list
  kind: change
  want: {message 2.held: '', message 2.action: discard}
  solve: |
    click a:text-is("Garden")
    click a[href$="/held_messages"]
    click tr:has-text("Luxury") input[type=checkbox]
    click input[name=discard]
- say: Hugo Brandt passed his audition, so approve his request to join the choir
  kind: change
  want: {choir member hugo.brandt@example.net.listed: 'yes', request hugo.brandt@example.net.pending: ''}
  solve: |
    click a:text-is("Choir")
    click a:has-text("Subscription requests")
    click a[href$="/subscription_requests"]
    click tr:has-text("Hugo") input[name=accept]
- say: Ban {{address}} from all lists
  kind: change
  values: {address: promo@fastloans.example}
  want: {ban everywhere promo@fastloans.example.listed: 'yes'}
  solve: |
    click a[href="/postorius/bans/"]
    fill #id_email => promo@fastloans.example
    click button[name=add]
- say: Rita Baker was blocked from this list by mistake, please undo that
  kind: change
  from: /postorius/lists/cycling.alderbrook.example/
  want: {ban cycling rita.baker@example.com.listed: ''}
  solve: |
    click a:has-text("Ban List")
    click tr:has-text("rita.baker") button[name=del]
- say: Switch this member to plain text digests
  kind: change
  from: /postorius/lists/garden.alderbrook.example/members/options/amir.haddad@example.com?role=member
  want: {garden member amir.haddad@example.com.mode: '2'}
  solve: |
    select #id_delivery_mode => Plain Text Digests
    click form:has(#id_delivery_mode) button[type=submit]
- say: Dmitri's posts to the parents list have been getting rude. From now on they should wait for a moderator's approval.
  kind: change
  want: {parents member dmitri.orlov@example.org.moderation_action: '0'}
  solve: |
    click a:text-is("Parents")
    click a.dropdown-toggle:has-text("Users")
    click a[href$="/members/member/"]
    click a:has-text("Dmitri Orlov")
    select #id_moderation_action => Hold for moderation
    click form:has(#id_moderation_action) button[type=submit]
- say: Set my time zone to Europe/Oslo
  kind: change
  want: {account 1.timezone: Europe/Oslo}
  solve: |
    click .user-button
    click a[href="/user-profile/"]
    select #id_timezone => Europe/Oslo
    click button:has-text("Update")
- say: I don't want copies of my own posts, on any list
  kind: change
  want: {'(user 1|address nora@example.org).own_postings': '0'}
  solve: |
    click .user-button
    click a:has-text("Mailman settings")
    click a:has-text("Global Mailman preferences")
    click #id_receive_own_postings_1
    click button:has-text("Save changes")
- say: Turn on emergency moderation for this list
  kind: change
  from: /postorius/lists/teachers.school.example/
  want: {list teachers.emergency: '1'}
  solve: |
    click a[href$="/settings/"]
    click a:has-text("Message Acceptance")
    click #id_emergency_0
    click button:has-text("Save changes")
