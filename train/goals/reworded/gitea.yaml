1:
- "Show the closed issues of storefront."
- "I'd like to look through the storefront tickets that are no longer open"
2:
- "Open tomas's delivery-routes repository."
- "tomas has a repo about delivery routes, can you take me to it?"
3:
- "Open the releases page of storefront."
- "What releases have we put out for storefront?"
4:
- "Filter these issues by the bug label."
- "just the ones tagged bug pls"
5:
- "Open the list of user accounts in the site administration."
- "admin panel, all users"
6:
- "Create an issue in oven-timer with the title \"Display flickers above 250 degrees\"."
- "Could you raise a ticket on the oven-timer repo? Call it Display flickers above 250 degrees"
7:
- "Add the comment \"Fixed on staging, can you retest?\" to the issue about VAT rounding."
- "on the ticket about VAT being rounded, write back: Fixed on staging, can you retest?"
8:
- "Close the buzzer issue in oven-timer."
- "oven-timer's \"Buzzer is too quiet\" ticket can be closed now"
9:
- "Assign this issue to priya."
- "can you make priya the assignee here"
10:
- "Change this issue's title to Sell gift cards online."
- "A better heading for this ticket would be \"Sell gift cards online\", please use that."
11:
- "Create a milestone named Christmas orders in storefront with the due date 2027-11-15."
- "storefront needs a \"Christmas orders\" milestone with a deadline of November 15, 2027"
12:
- "Delete the label named stale."
- "I want the stale label gone from this repo"
13:
- "Set my profile's location to Leeds and its website to https://maya.example.org"
- "update my profile - website: https://maya.example.org, location: Leeds"
14:
- "Star the delivery-routes repository of tomas."
- "I like tomas's delivery-routes repo, give it a star from me"
15:
- "Set the oven-timer repository's description to {{text}}"
- "{{text}} is what the description of oven-timer should say"
16:
- "Add priya as a collaborator on oven-timer."
- "priya is going to help with oven-timer, so she needs to be on its collaborators list"
17:
- "Create an organization named night-shift."
- "new org: night-shift"
18:
- "Sign in with the username tomas and the password {{password}}."
- "I'm tomas and my password is {{password}}, can you get me logged in?"
19:
- "Go to issue #4 of the storefront repository."
- "storefront ticket number 4"
20:
- "Open the issue about photos loading slowly."
- "where's the ticket on slow photos on phones? I want to read it"
21:
- "Open the list of commits in oven-timer."
- "oven-timer git log please"
22:
- "Open the most recent commit."
- "What exactly changed in the last commit? Let me see it."
23:
- "Open the profile page of the user priya."
- "I'd like to look at priya's user page"
24:
- "Show the public activity of tomas."
- "tomas's activity feed, on his profile"
25:
- "List the issues assigned to me."
- "I need to see the tickets where I'm the assignee"
26:
- "Filter the storefront issues by the feature label."
- "Which tickets in storefront are tagged \"feature\"?"
27:
- "Go to the milestone named Easter launch."
- "let me see what's in the Easter launch milestone"
28:
- "Open the Branches section of storefront's settings."
- "I want to configure branches for storefront, could you get me to that settings page?"
29:
- "Open the appearance page of my settings."
- "bring up the page where I pick my colour theme, don't change anything"
30:
- "Search these issues for \"VAT\"."
- "Any tickets that mention VAT? Do a search."
31:
- "Open the file README.md in oven-timer."
- "I'd like oven-timer's readme on its own file page"
32:
- "Open the labels page of storefront."
- "what issue labels does storefront have"
33:
- "Sort these issues by oldest first."
- "Can you reorder the list so the earliest created tickets are at the top?"
34:
- "Filter the open issues to those authored by tomas."
- "tickets created by tomas, open ones only"
35:
- "Open the blame view of this file."
- "Who last touched each line here?"
36:
- "Open the SSH keys page of my account settings."
- "I have a new laptop and need the page for my SSH keys"
37:
- "Open the deploy keys page in the oven-timer settings."
- "Could I see which deploy keys are set up for oven-timer?"
38:
- "Open the storefront wiki."
- "wiki for the storefront repo, please"
39:
- "Show the tags of this repository."
- "I'm after the list of git tags here"
40:
- "Add the urgent label to the issue about photos loading slowly."
- "The ticket about slow photos needs the \"urgent\" tag."
41:
- "Set this issue's milestone to Wholesale."
- "milestone for this one: Wholesale"
42:
- "Reopen the closed issue about the old phone number in the footer."
- "we closed the old phone number ticket too soon, can you set it back to open?"
43:
- "Pin the issue about showing allergens."
- "I'd like the allergens ticket pinned to the top of the list"
44:
- "Set this issue's due date to 2028-03-20."
- "deadline March 20, 2028 for this ticket"
45:
- "Create a label in storefront named question with the colour #0052cc and the description \"Needs an answer from the bakers\"."
- "new storefront label. name: question, description: Needs an answer from the bakers, color: #0052cc"
46:
- "Change the name of the feature label to enhancement."
- "Could the \"feature\" label be called \"enhancement\" instead?"
47:
- "Close the Easter launch milestone."
- "we're done with the milestone Easter launch, mark it closed"
48:
- "Set my full name to Maya Okafor, set my biography to Head baker and hide my email address."
- "On my profile I'd like my email kept private, the name shown as \"Maya Okafor\" and the bio to say \"Head baker\"."
49:
- "Add the email address orders@example.org to my account."
- "I also use orders@example.org, can you put it on my account as an extra address?"
50:
- "Follow the user tomas."
- "I want to become one of tomas's followers"
51:
- "Create a project named Summer menu in the storefront repository."
- "We could do with a \"Summer menu\" project board under storefront. Please set one up."
52:
- "Create an issue with the title {{title}} and the description {{body}}"
- "new ticket for this repo - subject: {{title}}, details: {{body}}"
