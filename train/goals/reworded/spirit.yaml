1:
- "Open the topic Coast ride 2023."
- "Can you find the discussion of the coast ride in 2023? I'd like to read it."
2:
- "Open the topic that mentions flapjack."
- "which thread had the flapjack recommendation? take me to it"
3:
- "Open the Turbo trainer topic in the Wanted category."
- "Somebody is looking to buy a turbo trainer, show me their thread rather than the for-sale one."
4:
- "Open the Wanted subcategory of Market."
- "I'd like to browse only the wanted ads in the market"
5:
- "Show the edit history of the first post in this topic."
- "What did the opening post say before I changed it? Bring up its revisions."
6:
- "Show the topics created by lenard."
- "which threads has lenard opened?"
7:
- "Open my private topic Clubhouse rent."
- "Could you pull up the private messages about the rent?"
8:
- "Open the list of open comment flags in the admin area."
- "admin queue of reported comments please"
9:
- "Go to the second page of the topic list."
- "next page of threads"
10:
- "Open the admin list of closed topics."
- "Which threads have been locked? I want to see them all."
11:
- "Create a topic in Workshop with the title Creaking bottom bracket and the text \"It only happens uphill.\""
- "new thread. category: Workshop, subject: Creaking bottom bracket, message: It only happens uphill."
12:
- "Create a topic in the For sale category with the given title and message."
- "Can you post this as a for-sale ad in the market?"
13:
- "Post the reply \"I can lead this week\" in the Saturday club run topic."
- "I'd like to tell everyone in the Saturday club run thread: I can lead this week"
14:
- "Like ravi's comment in the topic Squealing disc brakes."
- "ravi's reply about the squealing disc brakes was helpful, put a like on it"
15:
- "Edit my post in the Turbo trainer topic in For sale to say \"Yours for 45 pounds.\""
- "I've changed the price of the turbo trainer I'm selling. The text of my ad should now be just: Yours for 45 pounds."
16:
- "Delete the spam comment about watches in the topic Squealing rim brakes."
- "There's a junk post advertising watches in the rim brakes thread, could you remove just that post?"
17:
- "Report the comment about watches with the reason Spam."
- "flag that watches post as spam for the mods, leave it up though"
18:
- "Close the Panniers topic."
- "No more replies needed on Panniers, can you lock it?"
19:
- "Reopen the Hill climb results topic."
- "unlock the hill climb results thread"
20:
- "Pin the Club rules topic globally."
- "I want Club rules to be a sticky across the whole forum"
21:
- "Move the topic Tandem for sale to the For sale category and rename it Blue tandem."
- "The tandem ad should be called \"Blue tandem\" and sit under For sale instead of Workshop."
22:
- "Turn on notifications for the Tubeless tyres topic."
- "Could you subscribe me to the thread on tubeless tyres?"
23:
- "Create a private topic with lenard titled Spare trainer with the message \"You can borrow mine.\""
- "PM to: lenard, subject: Spare trainer, message: You can borrow mine."
24:
- "Invite ravi to this private topic."
- "ravi should be in on this chat too"
25:
- "Set my profile's first name to Sam, last name to Okafor and location to Hebden Bridge."
- "Could my profile show Hebden Bridge as where I live and Sam Okafor as my name?"
26:
- "Give the user lena moderator rights."
- "lena has agreed to be a mod, please set that on her account"
27:
- "Deactivate the user deals."
- "can you disable the \"deals\" account? it only posts spam"
28:
- "Create a category named Touring under Rides with the description \"Trips of several days\"."
- "add a forum section - name: Touring, parent: Rides, description: Trips of several days"
29:
- "Set the site name to Calder Wheelers and the comments per page to 30."
- "I'd like 30 comments on each page, and the forum should be called \"Calder Wheelers\"."
30:
- "Mark the Wanted category as closed."
- "Nobody should be able to post in Wanted any more, though they can still read it. Please lock that category."
