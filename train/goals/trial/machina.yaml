- say: take me to the thread about tomato blight
  kind: find
  url: ['/topic/tomato-blight-again-1/(\?|$)']
  solve: |
    click "Vegetables"
    click "Tomato blight again"
- say: Someone mentioned blackbirds. Search for it and open the topic.
  kind: find
  url: ['/topic/netting-for-raspberries-4/(\?|$)']
  solve: |
    fill [name=q] => blackbirds
    press [name=q] => Enter
    click "Netting for raspberries"
- say: ravi's profile
  kind: find
  url: ['/member/profile/3/$']
  solve: click "ravi"
- say: Which topics am I following?
  kind: find
  url: ['/member/subscriptions/']
  solve: click a:has-text("Subscriptions")
- say: I'd like to read the site rules, I think they're under Events
  kind: find
  url: ['/topic/site-rules-9/(\?|$)']
  solve: |
    click "Events"
    click "Site rules"
- say: Start a thread in Fruit titled "Gooseberry sawfly" with the text "How do I get rid of them?"
  kind: change
  want:
    topic 10.forum: Fruit
    topic 10.subject: Gooseberry sawfly
    post 13.content: 'How do I get rid of them\?'
  may: [post 13.(topic|subject|approved)]
  solve: |
    click "Fruit"
    click a:has-text("New topic")
    fill #id_subject => Gooseberry sawfly
    click .CodeMirror
    type .CodeMirror textarea => How do I get rid of them?
    click [value=Submit]
- say: post this in the swap shop
  kind: change
  values: {subject: Spare seed trays, message: I have twenty to give away}
  want: {topic 10.forum: Swap shop, topic 10.subject: Spare seed trays, post 13.content: I have twenty to give away}
  may: [post 13.(topic|subject|approved)]
  solve: |
    click "Swap shop"
    click a:has-text("New topic")
    fill #id_subject => Spare seed trays
    click .CodeMirror
    type .CodeMirror textarea => I have twenty to give away
    click [value=Submit]
- say: 'reply: Old net curtains work well'
  kind: change
  from: /forum/fruit-3/topic/netting-for-raspberries-4/
  want: {post 13.topic: '4', post 13.content: Old net curtains work well}
  may: [post 13.(subject|approved)]
  solve: |
    click a:has-text("Post reply")
    click .CodeMirror
    type .CodeMirror textarea => Old net curtains work well
    click [value=Submit]
- say: I want to follow the garlic topic in Vegetables
  kind: change
  want: {topic 2.subscribers: '1'}
  solve: |
    click "Vegetables"
    click "When to plant garlic"
    click a:has-text("Subscribe")
    click text=Yes, I'm sure
- say: unsubscribe me from Tomato blight again
  kind: change
  want: {topic 1.subscribers: ''}
  solve: |
    click a:has-text("Subscriptions")
    click "Tomato blight again"
    click a:has-text("Unsubscribe")
    click text=Yes, I'm sure
- say: Vote for Saturday in the Spring open day poll, over in Events
  kind: change
  want: {vote 1.choice: Saturday}
  solve: |
    click "Events"
    click "Spring open day"
    click [name=options][value="2"]
    click [value=Submit]
- say: The wheelbarrow in the Swap shop has gone, so please lock that topic
  kind: change
  want: {topic 6.locked: '1'}
  solve: |
    click "Swap shop"
    click "Wheelbarrow going spare"
    click #id_dropdown_moderation_menu_button
    click "Lock topic"
    click text=Yes, I'm sure
- say: This belongs in Fruit. Move it there.
  kind: change
  from: /forum/vegetables-2/topic/pruning-apple-trees-3/
  want: {topic 3.forum: Fruit}
  solve: |
    click #id_dropdown_moderation_menu_button
    click "Move topic"
    select #id_forum => -- Fruit
    click text=Yes, I'm sure
- say: remove the "Cheap watches" spam from the swap shop
  kind: change
  want: {topic 7.(subject|forum): '', post 9.(topic|subject|content|approved): ''}
  solve: |
    click "Swap shop"
    click "Cheap watches"
    click #id_dropdown_moderation_menu_button
    click "Delete topic"
    click text=Yes, I'm sure
- say: Pin the Site rules topic as a sticky
  kind: change
  from: /forum/events-6/
  want: {topic 9.type: sticky}
  solve: |
    click "Site rules"
    click #id_dropdown_moderation_menu_button
    click "Change to sticky topic"
    click text=Yes, I'm sure
- say: There's a post by ravi waiting for moderation. It's fine, let it through.
  kind: change
  want: {post 12.approved: '1'}
  solve: |
    click a:has-text("Moderation queue")
    click "Try Albion"
    click a[href$="/approve/"]
    click text=Yes, I'm sure
- say: change the title of this topic to Allotment rules 2027
  kind: change
  from: /forum/events-6/topic/site-rules-9/
  want: {topic 9.subject: Allotment rules 2027, post 11.subject: Allotment rules 2027}
  solve: |
    click a[title=Edit]
    fill #id_subject => Allotment rules 2027
    click [value=Submit]
- say: My signature should read "Sam, plot 14"
  kind: change
  from: /member/profile/1/
  want: {profile 1.signature: 'Sam, plot 14'}
  solve: |
    click a[href="/member/profile/edit/"]
    click .CodeMirror
    type .CodeMirror textarea => Sam, plot 14
    click [value=Submit]
- say: go to the Fruit forum
  kind: find
  url: ['/forum/fruit-3/(\?|$)']
  solve: click "Fruit"
- say: Open the Community category
  kind: find
  url: ['/forum/community-4/(\?|$)']
  solve: click "Community"
- say: Where do people give away things they don't need? Take me to that board.
  kind: find
  url: ['/forum/swap-shop-5/(\?|$)']
  solve: click "Swap shop"
- say: find the topic about pruning apple trees and open it
  kind: find
  url: ['/topic/pruning-apple-trees-3/(\?|$)']
  solve: |
    fill [name=q] => pruning
    press [name=q] => Enter
    click "Pruning apple trees"
- say: Open "Best strawberry varieties" in Fruit
  kind: find
  url: ['/topic/best-strawberry-varieties-5/(\?|$)']
  solve: |
    click "Fruit"
    click "Best strawberry varieties"
- say: There's a poll somewhere in Events about which day to hold the open day, can you show me?
  kind: find
  url: ['/topic/spring-open-day-8/(\?|$)']
  solve: |
    click "Events"
    click "Spring open day"
- say: show me everything I've posted
  kind: find
  url: ['/member/profile/1/posts/']
  solve: click a:has-text("View my posts")
- say: Show me all of jo's posts
  kind: find
  url: ['/member/profile/4/posts/']
  solve: |
    click "jo"
    click "View all"
- say: open lena's profile
  kind: find
  from: /forum/vegetables-2/
  url: ['/member/profile/2/$']
  solve: click "lena"
- say: What haven't I read yet?
  kind: find
  url: ['/tracking/unread-topics/']
  solve: click a:has-text("View unread topics")
- say: take me to the posts that are waiting for approval
  kind: find
  url: ['/moderation/queue/']
  solve: click a:has-text("Moderation queue")
- say: Search the forum for garlic
  kind: find
  url: ['/search/\?(.*&)?q=garlic(&|$)']
  shows: [When to plant garlic]
  solve: |
    fill [name=q] => garlic
    press [name=q] => Enter
    see .resultslist
- say: Go to the advanced search
  kind: find
  from: /forum/events-6/
  url: ['/search/']
  shows: [search_poster_name]
  solve: click "Advanced search"
- say: take me to the page where I can edit my profile
  kind: find
  url: ['/member/profile/edit/$']
  solve: |
    click "sam"
    click a[href="/member/profile/edit/"]
