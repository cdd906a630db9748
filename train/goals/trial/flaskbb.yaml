- say: Open the Workshop forum
  kind: find
  url: ['/forum/6(-workshop)?(\?.*)?$']
  solve: click a:text-is("Workshop")
- say: Go to the topic Squeaky bottom bracket
  kind: find
  url: ['/topic/12(-[\w-]*)?(\?.*)?$']
  solve: |
    click a:text-is("Workshop")
    click a:text-is("Squeaky bottom bracket")
- say: What time do we set off for the Sunday cafe ride? Open the thread
  kind: find
  url: ['/topic/6(-[\w-]*)?(\?.*)?$']
  solve: |
    click a:text-is("Road Rides")
    click a:text-is("Sunday cafe ride")
- say: Show the member list
  kind: find
  url: ['/memberlist(\?.*)?$']
  solve: click a:has-text("Memberlist")
- say: Open tom_w's profile
  kind: find
  url: ['/user/tom_w$']
  solve: click a[href="/user/tom_w"]
- say: what private messages have I written to people?
  kind: find
  url: ['/conversations/sent(\?.*)?$']
  solve: |
    click .navbar a:has-text("Inbox")
    click a[href="/conversations/"]
    click a[href="/conversations/sent"]
- say: Which threads am I following?
  kind: find
  url: ['/topictracker(\?.*)?$']
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Topic Tracker")
- say: Open the private message about the hall booking
  kind: find
  url: ['/conversations/1/view$']
  solve: |
    click .navbar a:has-text("Inbox")
    click a[href="/conversations/"]
    click a:has-text("Hall booking")
- say: Show all posts by this user
  kind: find
  from: /user/priya
  url: ['/user/priya/posts(\?.*)?$']
  solve: click a[href="/user/priya/posts"]
- say: I'd like to know more about the person who started this thread, open their profile
  kind: find
  from: /topic/14-steel-touring-frame-56-cm
  url: ['/user/tom_w$']
  solve: click a[href="/user/tom_w"]
- say: Show the banned users
  kind: find
  url: ['/admin/users/banned(\?.*)?$']
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/users"]
    click a:has-text("Banned Users")
- say: Have members flagged any posts for the moderators? Take me to that list
  kind: find
  url: ['/admin/reports(/unread)?(\?.*)?$']
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a:has-text("unread reports")
- say: Search the posts for {{word}}
  kind: find
  values: {word: sealant}
  url: ['/search']
  shows: [Tape the rim]
  hides: [howls in the rain]
  solve: |
    click a[href="/search"]
    select #search_types => Post
    fill #search_query => sealant
    click input[type=submit]
- say: List the members by number of posts
  kind: find
  url: ['/memberlist\?.*sort_by=post_count']
  solve: |
    click a:has-text("Memberlist")
    click a[href*="post_count"]
- say: I'm after a second-hand bike, where do people advertise the ones they're selling?
  kind: find
  url: ['/forum/7(-for-sale)?(\?.*)?$']
  solve: click a:text-is("For Sale")
- say: Go back up to the forum this topic is in
  kind: find
  from: /topic/10-crossing-the-alps-in-june
  url: ['/forum/5(-touring)?(\?.*)?$']
  solve: click a:text-is("Touring")
- say: Post a new topic in Touring titled "Coast to coast in May" with the text "Who would like to join me?"
  kind: change
  want:
    topic 18.title: Coast to coast in May
    topic 18.forum: '5'
    post 32.topic: '18'
    post 32.content: Who would like to join me\?
  may: [tracker 1 topic 18.tracked]
  solve: |
    click a:text-is("Touring")
    click a:has-text("New Topic")
    fill #title => Coast to coast in May
    fill textarea[name=content] => Who would like to join me?
    click input[name=submit]
- say: Start a thread here called {{title}} that says {{text}}
  kind: change
  from: /forum/8-wanted
  values: {title: Turbo trainer, text: Looking for a quiet one for the winter}
  want:
    topic 18.title: Turbo trainer
    topic 18.forum: '8'
    post 32.topic: '18'
    post 32.content: Looking for a quiet one for the winter
  may: [tracker 1 topic 18.tracked]
  solve: |
    click a:has-text("New Topic")
    fill #title => Turbo trainer
    fill textarea[name=content] => Looking for a quiet one for the winter
    click input[name=submit]
- say: Reply to this topic with "Yes, it is open all year"
  kind: change
  from: /topic/6-sunday-cafe-ride
  want: {post 32.topic: '6', post 32.content: '(>.*\n)?Yes, it is open all year\.?'}
  may: [tracker 1 topic 6.tracked]
  solve: |
    fill textarea[name=content] => Yes, it is open all year
    click input[name=submit]
- say: Nobody has greeted Lucia yet. Answer her Hello from Hythe thread with {{greeting}}
  kind: change
  values: {greeting: Welcome to the club}
  want: {post 32.topic: '5', post 32.content: '(>.*\n)?Welcome to the club'}
  may: [tracker 1 topic 5.tracked]
  solve: |
    click a:text-is("Introductions")
    click a:text-is("Hello from Hythe")
    fill textarea[name=content] => Welcome to the club
    click input[name=submit]
- say: Rename this topic to Tubeless tyres for beginners
  kind: change
  from: /topic/13-tubeless-setup-guide
  want: {topic 13.title: Tubeless tyres for beginners}
  may: [tracker 1 topic 13.tracked]
  solve: |
    click a[href="/topic/13/edit"]
    fill #title => Tubeless tyres for beginners
    click input[name=submit]
- say: My plans changed, so make my post in this thread say "I cannot lead it after all" instead
  kind: change
  from: /topic/9-new-forest-loop
  want: {post 16.content: 'I cannot lead it after all\.?'}
  solve: |
    click a[href="/post/16/edit"]
    fill textarea[name=content] => I cannot lead it after all
    click input[name=submit]
- say: Lock the topic Steel touring frame, 56 cm
  kind: change
  want: {topic 14.locked: '1'}
  solve: |
    click a:text-is("For Sale")
    click a:has-text("Steel touring frame")
    click button:has-text("Moderate")
    click button:has-text("Lock Topic")
- say: We're taking orders again, so let people reply to this thread
  kind: change
  from: /topic/4-club-jersey-order
  want: {topic 4.locked: ''}
  solve: |
    click button:has-text("Moderate")
    click button:has-text("Unlock Topic")
- say: Can you pin the 2026 annual meeting thread to the top of Announcements?
  kind: change
  want: {topic 3.pinned: '1'}
  solve: |
    click a:text-is("Announcements")
    click a:text-is("Annual meeting 2026")
    click button:has-text("Moderate")
    click button:has-text("Highlight Topic")
- say: Track this topic
  kind: change
  from: /topic/10-crossing-the-alps-in-june
  want: {tracker 1 topic 10.tracked: '1'}
  solve: click button:has-text("Track Topic")
- say: I've lost interest in the carbon wheelset, stop following that thread
  kind: change
  want: {tracker 1 topic 15.tracked: ''}
  solve: |
    click a:text-is("For Sale")
    click a:text-is("Carbon wheelset")
    click button:has-text("Untrack Topic")
- say: Delete the topic "Earn money from home"
  kind: change
  want: {topic 16.title: ''}
  may: ['topic 16\..*', 'post 30\..*']
  solve: |
    click a:text-is("For Sale")
    click a:text-is("Earn money from home")
    click button:has-text("Moderate")
    click button:has-text("Delete Topic")
    click .modal button:has-text("Yes")
- say: The post about cheap watches in this thread is spam, delete it
  kind: change
  from: /topic/11-squeaky-disc-brakes
  want: {post 21.content: ''}
  may: [post 21.topic, 'report 1\..*']
  solve: |
    click form[action="/post/21/delete"] button
    click .modal button:has-text("Yes")
- say: Move "Best tyres for muddy bridleways" from Road Rides to Gravel Rides
  kind: change
  want: {topic 8.forum: '4'}
  solve: |
    click a:text-is("Road Rides")
    click a:has-text("Moderation Mode")
    click input[name=rowid][value="8"]
    select select[name=forum] => Gravel Rides
    click button[name=move]
- say: Send oscar a private message with the subject {{subject}} and the text {{text}}
  kind: change
  values: {subject: First aid kit, text: Could you bring it on Sunday}
  want:
    conversation (9|10).subject: First aid kit
    conversation (9|10).recipient: oscar
    conversation 9.messages: Could you bring it on Sunday
    conversation 10.messages: Could you bring it on Sunday
  solve: |
    click .navbar a:has-text("Inbox")
    click a:has-text("New Message")
    fill #to_user => oscar
    fill #subject => First aid kit
    fill textarea[name=message] => Could you bring it on Sunday
    click [name=send_message]
- say: Write back "Bank transfer is fine"
  kind: change
  from: /conversations/3/view
  want:
    conversation 3.messages: '[^|]* \| (>.*\n)?Bank transfer is fine\.?'
    conversation 4.messages: '[^|]* \| (>.*\n)?Bank transfer is fine\.?'
  solve: |
    fill textarea[name=message] => Bank transfer is fine
    click form:has(textarea[name=message]) [type=submit]
- say: I've moved to Lymington, update where my profile says I live
  kind: change
  want: {user 1.location: Lymington}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Settings")
    click a:has-text("Change User Details")
    fill #location => Lymington
    click input[name=submit]
- say: Set my signature to {{signature}}
  kind: change
  values: {signature: Keep the rubber side down}
  want: {user 1.signature: Keep the rubber side down}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Settings")
    click a:has-text("Change User Details")
    fill #signature => Keep the rubber side down
    click input[name=submit]
- say: Change my email address from hanna@example.org to secretary@example.org
  kind: change
  want: {user 1.email: secretary@example\.org}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Settings")
    click a:has-text("Change E-Mail")
    fill #old_email => hanna@example.org
    fill #new_email => secretary@example.org
    fill #confirm_new_email => secretary@example.org
    click input[name=submit]
- say: Ban the user dealz4u
  kind: change
  want: {user 7.role: Banned}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/users"]
    click #ban-7 button
    click .modal button:has-text("Yes")
- say: grumpy_gus has apologised, lift his ban
  kind: change
  want: {user 8.role: Member}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/users"]
    click #ban-8 button
    click .modal button:has-text("Yes")
- say: Move the message "Lost water bottle" to the trash
  kind: change
  want: {conversation 5.trash: '1'}
  solve: |
    click .navbar a:has-text("Inbox")
    click a[href="/conversations/"]
    click form[action="/conversations/5/move"] button
- say: I've dealt with priya's report about the rude answer. Could you mark it as read?
  kind: change
  want: {report 2.read: 'yes'}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a:has-text("unread reports")
    click #read-2 button
    click .modal button:has-text("Yes")
- say: Create a forum called Track Cycling in the Riding category
  kind: change
  want: {forum 10.title: Track Cycling, forum 10.category: '2'}
  may: [forum 10.(position|groups|show_moderators)]
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/forums"]
    click a[href="/admin/forums/2/add"]
    fill #title => Track Cycling
    click input[name=submit]
- say: Change the description of the Workshop forum to "Fix it yourself, with our help"
  kind: change
  want: {forum 6.description: 'Fix it yourself, with our help'}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/forums"]
    click a[href="/admin/forums/6/edit"]
    fill #description => Fix it yourself, with our help
    click input[name=submit]
- say: The Equipment section should be called Bikes and Kit from now on
  kind: change
  want: {category 3.title: Bikes and Kit}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/forums"]
    click a[href="/admin/category/3/edit"]
    fill #title => Bikes and Kit
    click input[name=submit]
- say: Delete the group Race Team 2019
  kind: change
  want: {group 9.name: ''}
  may: ['group 9\..*', forum \d+.groups]
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/groups"]
    click #delete-9 button
    click .modal button:has-text("Yes")
- say: Set posts per page to 25 in the forum's settings
  kind: change
  want: {setting posts_per_page.value: '25'}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/settings"]
    fill #posts_per_page => 25
    click button:has-text("Save")
- say: Too many spammers are joining. Stop new people from signing up
  kind: change
  want: {setting registration_enabled.value: 'off'}
  solve: |
    click .navbar .dropdown-toggle-split
    click a:has-text("Management")
    click a[href="/admin/settings"]
    click a:has-text("Authentication Settings")
    click #registration_enabled
    click button:has-text("Save")
