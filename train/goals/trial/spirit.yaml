- say: open the 2023 coast ride thread
  kind: find
  url: ['/topic/1/']
  solve: |
    click a:text-is("2")
    click "Coast ride 2023"
- say: Somebody recommended a place for flapjack. Can you dig up that discussion?
  kind: find
  url: ['/topic/3/']
  solve: |
    click a[href="/search/"]
    fill #id_q => flapjack
    press #id_q => Enter
    click "Cafe stops"
- say: I want the Turbo trainer topic where someone is asking for one, not the one selling it
  kind: find
  url: ['/topic/12/']
  solve: click a[href^="/topic/12/"]
- say: just the Wanted section of the market
  kind: find
  url: ['/category/7/']
  solve: |
    click a:has-text("All Categories")
    click a[href="/category/5/market/"]
    click a[href="#"]:has-text("Market")
    click a[href="/category/7/wanted/"]
- say: I edited the start time in the first post here. Show me its earlier versions.
  kind: find
  from: /topic/5/sunday-club-run/
  url: ['/comment/history/6/']
  solve: click a[href="/comment/history/6/"]
- say: list the topics lenard started
  kind: find
  from: /topic/8/squealing-disc-brakes/
  url: ['/user/topics/4/']
  solve: |
    click a[href="/user/4/lenard/"]
    click a[href^="/user/topics/4/"]
- say: my private conversation about the rent
  kind: find
  url: ['/topic/private/17/']
  solve: |
    click a[href="/user/menu/"]
    click "Private topics"
    click "Clubhouse rent"
- say: Are there any reported comments waiting for a moderator? Take me to that queue in the admin area.
  kind: find
  url: ['/st/admin/comment/flag/(opened/)?$']
  solve: |
    click a[href="/user/menu/"]
    click "Admin"
    click a:has-text("Show menu")
    click a[href="/st/admin/comment/flag/"]
- say: page 2 of the latest topics
  kind: find
  url: ['\d/(topic/active/)?\?page=2$']
  hides: [Tubeless tyres]
  shows: [Cafe stops]
  solve: click a:text-is("2")
- say: Show me the list of all closed topics
  kind: find
  from: /st/admin/
  url: ['/st/admin/topic/closed/']
  solve: |
    click a:has-text("Show menu")
    click a[href="/st/admin/topic/"]
    click a[href="/st/admin/topic/closed/"]
- say: Start a thread in Workshop called "Creaking bottom bracket", saying "It only happens uphill."
  kind: change
  want:
    topic 18.title: Creaking bottom bracket
    topic 18.category: Workshop
    comment 27.text: 'It only happens uphill\.?'
  may: [topic 18.notify, comment 27.topic]
  solve: |
    click a:has-text("Create Topic")
    fill #id_title => Creaking bottom bracket
    select #id_category => Workshop
    fill #id_comment => It only happens uphill.
    click [value=Publish]
- say: I'm selling something, put this up in the right part of the market
  kind: change
  values: {title: Track pump, message: Ten pounds and it works}
  want: {topic 18.title: Track pump, topic 18.category: For sale, comment 27.text: Ten pounds and it works}
  may: [topic 18.notify, comment 27.topic]
  solve: |
    click a:has-text("Create Topic")
    fill #id_title => Track pump
    select #id_category => --- For sale
    fill #id_comment => Ten pounds and it works
    click [value=Publish]
- say: reply to the Saturday club run with I can lead this week
  kind: change
  want: {comment 27.topic: '6', comment 27.text: 'I can lead this week\.?'}
  may: [topic 6.notify]
  solve: |
    click "Saturday club run"
    fill #id_comment => I can lead this week
    click [value=Publish]
- say: Give ravi's answer in the disc brakes thread a like
  kind: change
  want: {comment 12.liked: '1'}
  solve: |
    click "Squealing disc brakes"
    click a[href^="/comment/like/12/"]
    see a:has-text("remove like")
- say: In my Turbo trainer ad, change the post to read "Yours for 45 pounds."
  kind: change
  want: {comment 17.text: 'Yours for 45 pounds\.?'}
  solve: |
    click a[href^="/topic/11/"]
    click a[href^="/comment/17/update/"]
    fill #id_comment => Yours for 45 pounds.
    click form:has(#id_comment) [type=submit]
- say: delete the spam about watches in Squealing rim brakes (only that comment)
  kind: change
  want: {comment 15.removed: '1'}
  solve: |
    click "Squealing rim brakes"
    click a[href^="/comment/15/delete/"]
- say: Report the watches comment as spam, but don't delete it.
  kind: change
  from: /topic/9/squealing-rim-brakes/
  want: {comment 15.reported: '0'}
  solve: |
    click a[href^="/comment/flag/15/"]
    select #id_reason => Spam
    click [value=Report]
- say: Panniers have sold, so lock that thread
  kind: change
  want: {topic 13.closed: '1'}
  solve: |
    click "Panniers"
    click a:has-text("Moderate")
    click a:has-text("Close topic")
    see text=closed this
- say: Please let people reply to the hill climb results again.
  kind: change
  want: {topic 14.closed: ''}
  solve: |
    click "Hill climb results"
    click a:has-text("Moderate")
    click a:has-text("Open topic")
    see #id_comment
- say: Pin Club rules globally, not just in its category
  kind: change
  want: {topic 7.pinned_everywhere: '1'}
  solve: |
    click "Club rules"
    click a:has-text("Moderate")
    click a:has-text("Pin topic globally")
    see text=pinned this
- say: The tandem ad is in Workshop by mistake. Move it to For sale and retitle it "Blue tandem".
  kind: change
  want: {topic 10.title: Blue tandem, topic 10.category: For sale}
  solve: |
    click "Tandem for sale"
    click a[href="/topic/update/10/"]
    fill #id_title => Blue tandem
    select #id_category => --- For sale
    click [value=Update]
- say: let me know whenever someone posts in Tubeless tyres
  kind: change
  want: {topic 15.notify: '1'}
  solve: |
    click "Tubeless tyres"
    click [value="Notify Me"]
- say: Send lenard a private message, subject "Spare trainer", text "You can borrow mine."
  kind: change
  want: {topic 18.title: Spare trainer, topic 18.members: '1,4', comment 27.text: 'You can borrow mine\.?'}
  may: [topic 18.(notify|category), comment 27.topic]
  solve: |
    click a[href="/user/menu/"]
    click "Private topics"
    click a:has-text("Create private topic")
    fill #id_title => Spare trainer
    fill #id_users => lenard
    fill #id_comment => You can borrow mine.
    click [value=Publish]
- say: add ravi to this conversation
  kind: change
  from: /topic/private/16/clubhouse-keys/
  want: {topic 16.members: '1,2,3'}
  solve: |
    fill #id_user => ravi
    click [value=Invite]
- say: 'Update my profile: I''m Sam Okafor and I live in Hebden Bridge.'
  kind: change
  want: {user 1.first_name: Sam, user 1.last_name: Okafor, user 1.location: Hebden Bridge}
  may: [user 1.timezone]
  solve: |
    click a[href="/user/menu/"]
    click "Profile"
    click a:has-text("Preferences")
    fill #id_first_name => Sam
    fill #id_last_name => Okafor
    fill #id_location => Hebden Bridge
    click [value=Save]
- say: make lena a moderator
  kind: change
  from: /st/admin/user/
  want: {user 2.moderator: '1'}
  solve: |
    click a[href="/st/admin/user/edit/2/"]
    click #id_is_moderator
    click [name=post]
- say: The account called deals is a spammer. Deactivate it.
  kind: change
  want: {user 5.active: '0'}
  solve: |
    click "Squealing rim brakes"
    click a[href="/user/5/deals/"]
    click a:has-text("Edit user")
    click #id_is_active
    click [name=post]
- say: We need a subcategory of Rides named Touring, described as "Trips of several days"
  kind: change
  want: {category 8.title: Touring, category 8.parent: '3', category 8.description: Trips of several days}
  may: [category 8.(global|color)]
  solve: |
    click a[href="/user/menu/"]
    click "Admin"
    click a:has-text("Show menu")
    click a[href="/st/admin/category/"]
    click a:has-text("Create Category")
    select #id_parent => Rides
    fill #id_title => Touring
    fill #id_description => Trips of several days
    click [name=post]
- say: Rename the forum to Calder Wheelers and show 30 comments a page
  kind: change
  from: /st/admin/
  want: {setting.name: Calder Wheelers, setting.comments_per_page: '30'}
  solve: |
    click a:has-text("Show menu")
    click a[href="/st/admin/config/"]
    fill #id_site_name => Calder Wheelers
    fill #id_comments_per_page => 30
    click [name=post]
- say: Close the Wanted category to new posts, but keep it visible.
  kind: change
  from: /st/admin/category/
  want: {category 7.closed: '1'}
  solve: |
    click a[href="/st/admin/category/update/7/"]
    click #id_is_closed
    click [name=post]
