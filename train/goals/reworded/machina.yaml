1:
- "Open the tomato blight topic."
- "I'd like to read the discussion on tomato blight"
2:
- "Open the topic that mentions blackbirds."
- "Which thread had something about blackbirds in it? Take me into it."
3:
- "Open the profile of the member ravi."
- "Can I see ravi's member page?"
4:
- "Show my subscriptions."
- "list of threads I'm subscribed to, please"
5:
- "Open the Site rules topic in Events."
- "Could you bring up the site rules? Try the Events board."
6:
- "Create a topic in the Fruit forum with the subject \"Gooseberry sawfly\" and the message \"How do I get rid of them?\""
- "New thread. Board: Fruit. Title: Gooseberry sawfly. Body: How do I get rid of them?"
7:
- "Create a topic in the Swap shop forum with this subject and message."
- "I'd like this to go up as a new thread on the swap shop board"
8:
- "Post the reply \"Old net curtains work well\" in this topic."
- "Can you answer this thread with 'Old net curtains work well'?"
9:
- "Subscribe me to the garlic topic in Vegetables."
- "There's a thread on garlic under Vegetables, please add it to the ones I follow"
10:
- "Cancel my subscription to the topic Tomato blight again."
- "I don't want to follow \"Tomato blight again\" any more"
11:
- "Cast a vote for Saturday in the poll of the Spring open day topic in Events."
- "Events has a poll on the Spring open day. My pick is Saturday, please submit it."
12:
- "Lock the wheelbarrow topic in the Swap shop."
- "can you close the swap shop's wheelbarrow thread to new replies?"
13:
- "Move this topic to the Fruit forum."
- "wrong board, this thread should be under Fruit"
14:
- "Delete the Cheap watches topic in the Swap shop."
- "That Cheap watches thread in Swap shop is junk. Would you get rid of it?"
15:
- "Make the Site rules topic sticky."
- "Site rules ought to be a sticky so people see it first"
16:
- "Approve ravi's post in the moderation queue."
- "Please accept the pending message from ravi"
17:
- "Rename this topic to \"Allotment rules 2027\"."
- "new subject for this thread: Allotment rules 2027"
18:
- "Set my signature to \"Sam, plot 14\"."
- "Could you put 'Sam, plot 14' as the signature under my posts?"
19:
- "Open the Fruit forum."
- "fruit board"
20:
- "Go to the Community category."
- "I want to see the Community section of the forum"
21:
- "Open the Swap shop forum."
- "I have some things to give away, so bring up the board for swapping"
22:
- "Open the topic on pruning apple trees."
- "Wasn't there a thread about pruning apple trees? I'd like to read it."
23:
- "Go to the topic Best strawberry varieties in the Fruit forum."
- "In Fruit there's a discussion of the best strawberry varieties, show me that"
24:
- "Open the topic with the open day poll in Events."
- "the Events thread where people vote on a day for the open day, please"
25:
- "List all my posts."
- "What have I written on this forum so far?"
26:
- "List every post by jo."
- "I'd like to go through all the messages jo has written"
27:
- "Go to the profile page of lena."
- "Who is lena? Let me see her profile."
28:
- "Show my unread topics."
- "I need to catch up, list the threads that are new to me"
29:
- "Open the moderation queue."
- "Are there any posts pending approval? Show me the list."
30:
- "Run a search for \"garlic\"."
- "look up garlic, I just want the results"
31:
- "Open the advanced search form."
- "Can I have the search page with all the extra options?"
32:
- "Open the form for editing my profile."
- "I want to make some changes to my profile, just get me to the edit screen"
