1:
- "Open the roadmap."
- "Could I get the overview of our milestones and how far along they are?"
2:
- "Find the ticket that mentions compass and open it."
- "there's a bug about the compass somewhere, I need to read it"
3:
- "List every open ticket."
- "Can you bring up the tickets that are still active?"
4:
- "Go to the release checklist wiki page."
- "where's our checklist for releases?"
5:
- "Open the Summer milestone."
- "I'd like a look at the page for milestone Summer"
6:
- "File a new ticket titled App crashes on launch."
- "new bug, summary: App crashes on launch"
7:
- "Create a minor enhancement ticket \"Sync over wifi only\" in the Sync component."
- "New ticket please. Type: enhancement, priority: minor, component: Sync, title: Sync over wifi only"
8:
- "Create a ticket with this summary and description."
- "I found a bug, could you log it with the details I've given?"
9:
- "Add the comment \"Still happens on 2.0\" to this ticket."
- "reply here with: Still happens on 2.0"
10:
- "Close this ticket as fixed."
- "The fix is in, so this can be resolved now."
11:
- "Close this ticket with the resolution wontfix."
- "we're not going to do this one, mark it wontfix"
12:
- "Reassign this ticket to lena."
- "Can you make lena the owner here?"
13:
- "Set the milestone of the Export routes as GPX ticket to Summer."
- "The GPX export ticket should be scheduled for Summer instead"
14:
- "Set this ticket's priority to blocker and its keywords to tablet."
- "tag it with \"tablet\" and make it a blocker"
15:
- "Set this ticket to reopened."
- "The problem is back, so this shouldn't be closed. Please reopen."
16:
- "Save Sam Rowntree as my name and sam@example.org as my email address."
- "update my details - email: sam@example.org, name: Sam Rowntree"
17:
- "Set my time zone to GMT +2:00."
- "I want times shown in GMT +2:00 from now on"
18:
- "Replace the text of the TeamContacts page with \"Ask Sam about everything\"."
- "Could you wipe what's on the team contacts wiki page and write 'Ask Sam about everything' instead?"
19:
- "Append the line \"Tell the testers.\" to this page."
- "One more step needs to go at the bottom here: Tell the testers."
20:
- "Create a milestone named Winter."
- "new milestone: Winter"
21:
- "Delete the Someday milestone."
- "Would you remove milestone \"Someday\" for me?"
22:
- "Create a component called Widgets owned by ravi."
- "We need a Widgets component. Its owner is ravi."
23:
- "Delete version 1.0 from the list."
- "1.0 is obsolete, take it out of the versions"
24:
- "Give the WIKI_ADMIN permission to lena."
- "lena needs WIKI_ADMIN rights, can you sort that out?"
25:
- "Remove the wiki page TeamContacts."
- "I want the team contacts page gone from the wiki"
26:
- "Accept this ticket."
- "mark this as accepted by me please"
27:
- "Open ticket number 4."
- "ticket #4"
28:
- "Open the closed ticket about the password reset email not arriving."
- "I'm after that old password reset bug, the one where the mail never turned up"
29:
- "Open the revision history of the ReleaseChecklist wiki page."
- "Can I see the list of past edits to the release checklist?"
30:
- "Show the first version of the WikiStart page."
- "I'm curious how WikiStart looked at version 1, bring that up"
31:
- "Show the diff of this page's latest edit."
- "compare this page with its previous version"
32:
- "Open the index of all wiki pages."
- "What pages does the wiki have? I'd like the whole list."
33:
- "Open the project timeline."
- "recent project activity, please"
34:
- "List the tickets assigned to me."
- "Which tickets are mine?"
35:
- "Show the Maps component's open tickets."
- "I need to see everything that's still unresolved under Maps"
36:
- "List the Spring milestone's closed tickets."
- "Which tickets have we already closed for Spring?"
37:
- "Show the report of active tickets grouped by milestone."
- "There's a report called \"Active Tickets by Milestone\", could you run it?"
38:
- "Open the ticket priority settings in the admin area."
- "Where do I manage the list of priorities? Take me there."
39:
- "Run a search for \"routes\"."
- "look up routes and leave me on the results"
40:
- "Open the Trac guide's page on backups."
- "How do I back up Trac? Pull up the docs for that."
41:
- "Show the diff between version 1 and version 2 of the wiki start page."
- "I'd like to see what changed on the wiki home page from v1 to v2"
42:
- "Open the index of wiki pages ordered by date of last change."
- "the wiki's recent changes list pls"
43:
- "Open the form for attaching a file to the TeamContacts page."
- "Could you get me to the attachment upload screen for the team contacts wiki page?"
44:
- "Order these tickets by summary."
- "I'd rather have this list sorted on the Summary column"
45:
- "Open the help page on wiki macros."
- "Is there documentation just about wiki macros? Show it to me."
46:
- "List the open tickets in the Autumn milestone."
- "autumn milestone, active tickets only"
47:
- "Open the ticket in this list that is owned by ravi."
- "One of these is assigned to Ravi. Can I see it?"
48:
- "Append \"Sam handles accounts.\" to the TeamContacts page with the change comment \"add Sam\"."
- "The team contacts page needs a new last line, 'Sam handles accounts.' Describe the edit as 'add Sam'."
49:
- "Create this page with the text \"We meet on Thursdays at ten\"."
- "please make this page, it only has to say: We meet on Thursdays at ten"
50:
- "Change the name of the ReleaseChecklist page to ShippingSteps."
- "I'd like the release checklist wiki page to be called \"ShippingSteps\""
51:
- "Make the ReleaseChecklist page read-only."
- "lock the release checklist against edits"
52:
- "Replace this page's text with {{text}} and use {{reason}} as the edit comment."
- "Edit this page. New content: {{text}} Change note: {{reason}}"
53:
- "Replace \"Ravi\" with \"Noor\" on this page."
- "Where this page says Ravi it should say Noor"
54:
- "Rename the Spring milestone to Spring 2028."
- "Could you change milestone Spring's name to \"Spring 2028\"?"
55:
- "Set the description of the Autumn milestone to \"Tablet fixes and GPX export\"."
- "milestone: Autumn, new description: Tablet fixes and GPX export"
56:
- "Set the owner of the Maps component to lena."
- "The Maps component should belong to lena now."
57:
- "Add a ticket type called question."
- "Can we have \"question\" as another type of ticket?"
58:
- "Change the dark mode ticket's summary to \"Red light mode for night hikes\", its type to task and its version to 2.0."
- "Update the ticket about dark mode - version: 2.0, type: task, title: Red light mode for night hikes"
59:
- "Resolve ticket 5 as worksforme with the comment \"Cannot reproduce on my tablet\"."
- "On #5, please write 'Cannot reproduce on my tablet' and close it, resolution worksforme"
60:
- "Delete the Active Tickets by Version report."
- "the report that lists active tickets by version can go, please remove it"
