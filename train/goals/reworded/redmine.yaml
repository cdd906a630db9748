1:
- "Go to the Mobile App project."
- "Mobile App project overview please"
2:
- "Open the issue \"Barcode scanner freezes\"."
- "Isn't there a ticket on the barcode scanner? I'd like to read it."
3:
- "Open the roadmap of the Web Shop project."
- "web shop roadmap"
4:
- "Open the Deployment wiki page of this project."
- "can you pull up Deployment in the wiki here?"
5:
- "Filter the issues to show closed ones only."
- "I just want to see the tickets that have been closed"
6:
- "Add a project named Spring Catalogue."
- "We're starting a project, \"Spring Catalogue\". Could you set it up?"
7:
- "Create a bug in the Web Shop project titled Basket empties after login."
- "new ticket - project: Web Shop, type: Bug, subject: Basket empties after login"
8:
- "Create an issue with the subject {{title}}, priority High and assignee Diego Alvarez."
- "Diego Alvarez needs a new ticket assigned to him called {{title}}, and it's high priority"
9:
- "Set this issue's status to Resolved."
- "this one's resolved now, please update it"
10:
- "Assign the issue Gift wrapping option to Mei."
- "Mei should be the assignee on the gift wrapping ticket."
11:
- "Add the note \"Ordered, should arrive on Friday\" to issue #4."
- "on ticket 4, could you leave this comment: Ordered, should arrive on Friday"
12:
- "Change this issue's due date to 2030-03-15 and its percent done to 50%."
- "This is 50% finished and due on March 15, 2030. Please record both."
13:
- "Add a time entry of 2.5 hours with the activity Development to this issue."
- "I spent 2.5 hours on development for this ticket, book that time"
14:
- "Watch the issue Barcode scanner freezes."
- "make me a watcher of the barcode scanner ticket so I hear about updates"
15:
- "Delete the issue about renewing the TLS certificate."
- "The Renew the TLS certificate ticket was entered by mistake, can you remove it for good?"
16:
- "Create a version named 2.0 in this project."
- "we need a new version here, \"2.0\""
17:
- "Make Oskar Lind a member of this project with the Reporter role."
- "new project member: Oskar Lind, role: Reporter"
18:
- "Add a news item titled {{title}} with the description {{text}}"
- "I have an announcement for the project news. The headline is {{title}} and the body is {{text}}"
19:
- "Set my account's email to nora.quinn@example.org."
- "nora.quinn@example.org is my new e-mail, please use it in place of the old one"
20:
- "Lock Oskar's user account."
- "Oskar shouldn't be able to log in any more, can you lock him out?"
21:
- "Go to issue 6."
- "ticket no. 6 please"
22:
- "Open the Web Shop issue \"Coupon is applied twice\"."
- "I'm looking for that Web Shop ticket where a coupon gets counted twice"
23:
- "Open the revision history of the Deployment wiki page."
- "What edits have been made to Deployment in the wiki? List its versions."
24:
- "Show the wiki's index by title."
- "A to Z list of the wiki pages"
25:
- "Open the activity page of the Mobile App project."
- "I want to catch up on recent activity in Mobile App"
26:
- "Open the user page of Diego Alvarez."
- "Could I see the profile for Diego Alvarez?"
27:
- "List the issues that are assigned to me."
- "which tickets have me as the assignee?"
28:
- "List this project's open issues of the Bug tracker only."
- "What bugs are still open here? Leave out the other kinds of ticket."
29:
- "Open the issue categories tab of the Web Shop project's settings."
- "I need the settings page where Web Shop's ticket categories are managed"
30:
- "Go to the Roles and permissions page in Administration."
- "admin: list of roles"
31:
- "Open the change password page."
- "I'd like to pick a new password myself, just get me to the form"
32:
- "Run a search for weekly review."
- "where is \"weekly review\" mentioned? look it up"
33:
- "Open the news item about the payment provider changes."
- "Can I read the news post on the payment provider?"
34:
- "Show the Web Shop project's Gantt chart."
- "gantt view, Web Shop"
35:
- "Open the annotated view of this wiki page."
- "I'd like to see this page line by line with each line's author"
36:
- "Show the Web Shop wiki's index by date."
- "Could you list the pages of this wiki by date of last edit?"
37:
- "Open version 1 of the Deployment wiki page."
- "What did the Deployment page look like in its first revision? Open that one."
38:
- "Sort the issues by subject in ascending order."
- "I'd like these tickets alphabetical by title"
39:
- "Show the Office Move project's calendar."
- "calendar for Office Move"
40:
- "Open version 1.1 of the Web Shop project."
- "can you bring up the details of the 1.1 release"
41:
- "Open the Issue statuses page in Administration."
- "Take me to where admins manage the statuses a ticket can have."
42:
- "Replace the text of the Deployment wiki page with \"We deploy on Thursdays.\" and enter \"moved the day\" as the comment."
- "edit Deployment in the wiki. edit comment: moved the day, new full text: We deploy on Thursdays."
43:
- "Append \"Never deploy before a holiday.\" to this wiki page."
- "Could you keep what's here and add one more sentence at the bottom, \"Never deploy before a holiday.\""
44:
- "Create a wiki page titled Onboarding with the text \"Ask Nora for a laptop.\""
- "The wiki needs an Onboarding page. All it has to say is: Ask Nora for a laptop."
45:
- "Rename this wiki page to Releases."
- "new title for this page: \"Releases\""
46:
- "Lock the Deployment wiki page."
- "I want Deployment in the wiki protected from editing"
47:
- "Set the coupon issue's category to Checkout, its target version to 1.1 and its estimated time to 3 hours."
- "For \"Coupon is applied twice\": estimate 3 hours, version 1.1, category Checkout"
48:
- "Add issue #3 as a related issue of this one."
- "this has to do with ticket 3, can you link them as related?"
49:
- "Create an issue category named Shipping in Web Shop with Mei Tanaka as the assignee."
- "Please add a \"Shipping\" category to this project whose tickets go to Mei Tanaka automatically."
50:
- "Remove Diego from the members of the Office Move project."
- "Diego isn't working on Office Move any more, so he shouldn't be a member of it"
51:
- "Make this project private and set its homepage to https://app.example.com"
- "This project shouldn't be public, and its website is https://app.example.com - can you update both?"
52:
- "Change the status of version 1.0 to closed."
- "close version 1.0 please"
53:
- "Create a document with the title Floor plan in this project."
- "I'd like a new entry in this project's documents, called \"Floor plan\""
54:
- "Set the application title to Larkspur Digital."
- "The site is still called Larkspur Studio, could you make that \"Larkspur Digital\"?"
