1:
- "Open the timeline."
- "project timeline pls"
2:
- "Go to the wiki page named Build Instructions."
- "Can I read the build instructions in the wiki?"
3:
- "Open the forum thread asking where the tide data comes from."
- "I'm after the forum discussion about the source of the tide data"
4:
- "Go to the ticket titled Export tables as CSV."
- "could you bring up the issue about exporting tables to CSV"
5:
- "Open the file moon.c."
- "What's in moon.c? Let me see the code."
6:
- "Add a new ticket titled Sunrise is missing on Sundays."
- "I need to report a problem: \"Sunrise is missing on Sundays\". Please log a ticket with that title."
7:
- "Create a ticket of the feature request type with the summary {{summary}} and the description {{details}}"
- "new ticket - type: feature request, title: {{summary}}, details: {{details}}"
8:
- "Close this ticket with the resolution Fixed."
- "This has been dealt with, so status Closed and resolution Fixed please."
9:
- "Set the priority of the ticket \"Times are an hour off in summer\" to High."
- "the issue about times being an hour off in summer ought to be High priority"
10:
- "Comment \"Planned for the next release\" on this ticket."
- "Could you leave a remark here? It should say: Planned for the next release"
11:
- "Create a forum thread with the title Meetup in Oban and the text \"Who is coming in July?\""
- "I'd like to ask \"Who is coming in July?\" on the forum, as a new topic called \"Meetup in Oban\""
12:
- "Post {{message}} as a reply in the thread Plans for version 2."
- "my answer for the \"Plans for version 2\" discussion, please post it: {{message}}"
13:
- "Set this wiki page's content to \"Whitby, Oban, Tenby and Looe.\""
- "Overwrite what's here, the whole page should just be: Whitby, Oban, Tenby and Looe."
14:
- "Change the project name to Tidewatch Classic."
- "We're calling the project \"Tidewatch Classic\" now, can you update its name?"
15:
- "Create a user named dmitri with the password {{password}}."
- "dmitri needs an account. username dmitri, password {{password}}"
16:
- "Set the contact info of the user chloe to chloe@example.org."
- "Could you put chloe@example.org as chloe's contact details instead of what's there?"
17:
- "Enable ticket search and wiki search in the admin search settings."
- "I want the wiki and the tickets to be searchable, please switch both on in admin"
18:
- "Set the timeline's default number of rows to 100."
- "default timeline length: 100 entries"
19:
- "Open the Supported Harbours wiki page."
- "Which harbours do we support? There's a wiki page on it."
20:
- "Open the revision history of the Build Instructions wiki page."
- "I'd like the list of past edits to Build Instructions"
21:
- "List all wiki pages."
- "full index of the wiki, please"
22:
- "Open the wiki's recent changes."
- "What's been edited in the wiki lately?"
23:
- "Open the ticket \"Times are an hour off in summer\"."
- "let me see that bug report on summer times being an hour out"
24:
- "Open the history of this ticket."
- "How has this ticket been changed over time?"
25:
- "Show the All Tickets report."
- "can I see every ticket we have"
26:
- "Go to the check-in with the comment Add the tide calculator."
- "I need the details of the commit that added the tide calculator"
27:
- "Open the blame view of tides.c."
- "tides.c annotated with the author of each line"
28:
- "Open the forum thread Plans for version 2."
- "I'd like to read the forum discussion about version 2 plans."
29:
- "Open the admin settings page for the timeline."
- "Where does an admin configure the timeline? Bring that page up."
30:
- "Go to the admin page for the user bruno."
- "I need to check bruno's account settings"
31:
- "Open the Markdown formatting rules."
- "markdown cheat sheet please"
32:
- "Open the list of branches."
- "What branches does this repo have?"
33:
- "Show the diff of the latest edit to the Supported Harbours wiki page."
- "compare the current Supported Harbours page with the version before it"
34:
- "Open the history of this wiki page."
- "Could you list the previous revisions of this page?"
35:
- "Open the wiki sandbox."
- "Is there a sandbox page for practising wiki formatting? Take me to it."
36:
- "Open the tree view of the files."
- "I'd prefer to browse the source as a folder tree"
37:
- "Open the repository statistics page."
- "repo stats"
38:
- "Open the ticket \"Build fails on ARM\"."
- "Can you find me the issue where the ARM build fails?"
39:
- "Open the user log of sign-ins."
- "I want to check the login history"
40:
- "Append \"Then run tidewatch --check.\" to the Build Instructions wiki page."
- "Build Instructions is missing a last step. Keep the existing text and put this after it: Then run tidewatch --check."
41:
- "Add a new wiki page called Glossary containing \"A neap tide is a weak one.\""
- "new wiki page, name: Glossary, content: A neap tide is a weak one."
42:
- "Replace Tenby with Falmouth in this wiki page."
- "Where it says \"Tenby\" here it should say \"Falmouth\", can you fix that?"
43:
- "Replace the whole text of the Tidewatch wiki page with {{text}}"
- "please make {{text}} the entire content of the wiki page named Tidewatch"
44:
- "Create a tech note with the timeline comment Server moved to Oban and the content \"Expect a short outage.\""
- "I need a new technote that says \"Expect a short outage.\" and shows on the timeline as \"Server moved to Oban\""
45:
- "Change the comment of the check-in \"Show the phase of the moon\" to \"Add moon phases\"."
- "The Show the phase of the moon commit should have the message Add moon phases instead."
46:
- "Add the tag v1.0 to this check-in."
- "Could you put a \"v1.0\" tag on this commit?"
47:
- "Set the severity of the ticket about the manual to Cosmetic and its priority to Low."
- "ticket about the manual: priority Low, severity Cosmetic"
48:
- "Rename this ticket to \"Export tables as CSV or JSON\"."
- "I'd like this issue's heading to be Export tables as CSV or JSON"
49:
- "Reply \"From the national tide gauges\" to the forum thread asking where the tide data comes from."
- "Bruno wants to know on the forum where the tide data comes from. Can you respond with \"From the national tide gauges\"?"
50:
- "Set the project description to Tide tables for small harbours and the tarball prefix to tidewatch."
- "tarball prefix: tidewatch, project description: Tide tables for small harbours"
51:
- "Enable self-registration in the access settings."
- "Visitors should be able to sign up for an account themselves, can you turn that on?"
52:
- "Add Moderate Forum to the capabilities of the user bruno."
- "bruno is going to help out, so he needs permission to moderate the forum"
