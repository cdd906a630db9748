1:
- "Go to the VPN ticket."
- "Can I see the issue someone raised about the VPN?"
2:
- "Open the ticket about overtime on a payslip."
- "I need that payslip overtime complaint"
3:
- "Open the Expenses category of the knowledge base."
- "What help articles do we have about expenses?"
4:
- "Open the queue by status report."
- "Could you run the report that breaks down each queue by ticket status?"
5:
- "Open the list of ignored email addresses."
- "Which senders are we ignoring mail from? I'd like to see that list."
6:
- "Create a ticket in the Facilities queue titled \"Lift is stuck\" and described as \"It stopped between floors 1 and 2\"."
- "New ticket. Queue: Facilities. Subject: Lift is stuck. Details: It stopped between floors 1 and 2"
7:
- "Create a ticket in the IT queue with critical priority, the summary {{summary}} and the description {{details}}."
- "Please report {{summary}} to IT as critical, and describe it as {{details}}"
8:
- "Assign the leaking tap ticket to me."
- "Can you put me down as the owner of the ticket about the leaky tap?"
9:
- "Assign the second monitor ticket to ravi."
- "ravi should handle the request for a second monitor"
10:
- "Add the comment \"An engineer is coming on Tuesday\" to the printer ticket."
- "Could you answer the ticket about the printer with: An engineer is coming on Tuesday"
11:
- "Resolve this ticket with the comment \"Updated the client\"."
- "All sorted. Reply 'Updated the client' and set the status to resolved."
12:
- "Delete the cheap watches ticket."
- "get rid of that junk ticket about cheap watches"
13:
- "Place the ticket about the printer on hold."
- "We're waiting for parts, so the printer issue should go on hold."
14:
- "Set the priority of the leaking tap ticket to High."
- "leaking tap ticket: high priority please"
15:
- "Change this ticket's title to \"Two monitors for reception\" and its queue to Facilities."
- "This belongs in Facilities, and I'd like it renamed 'Two monitors for reception'"
16:
- "Turn off the email I get when a ticket is assigned to me."
- "I don't need a mail every time someone assigns me a ticket. Can you disable that?"
17:
- "Set my default number of tickets per page to 50."
- "in my settings, make ticket lists show 50 at a time"
18:
- "Sign in as lena with the password {{password}}."
- "login please, user: lena, pass: {{password}}"
19:
- "Go to ticket number 5."
- "let me see #5"
20:
- "Open the ticket about the leaking kitchen tap."
- "Someone reported a drip in the kitchen, where's that ticket?"
21:
- "Open the closed ticket about a laptop that would not charge."
- "I'd like to reread the old laptop charging issue, the one we closed"
22:
- "List the Facilities queue's open tickets."
- "What's still open for Facilities?"
23:
- "Filter the tickets to those owned by lena."
- "Which of these is lena responsible for? Show just hers."
24:
- "Filter the tickets by High priority."
- "priority high, hide the rest"
25:
- "Run a ticket search for \"printer\"."
- "I want a list of the tickets that mention printer"
26:
- "Open the knowledge base article about the guest wifi."
- "A visitor needs the guest wifi, so find me the help page on it"
27:
- "Open the kanban board."
- "Can I get the kanban view of the tickets?"
28:
- "Show the user by priority report."
- "I'm after the report that splits each user's tickets by priority"
29:
- "Open my user settings."
- "my preferences page"
30:
- "Open the page for managing pre-set replies."
- "I'd like to get to the admin list of our stock replies"
31:
- "Open the page for managing email templates."
- "Where are the templates for outgoing mail kept? Bring them up."
32:
- "Open my saved searches."
- "Could you list the ticket queries I've saved?"
33:
- "List the resolved tickets in the Facilities queue."
- "tickets with queue: Facilities, status: resolved"
34:
- "Open the report of days until ticket closed by month."
- "How long do tickets take to close each month? There should be a report for it."
35:
- "Open the list of checklist templates."
- "I want to look over the templates we have for checklists"
36:
- "Open the ticket about the cold meeting room."
- "the meeting room is too cold ticket, please"
37:
- "Filter this list to the Payroll queue."
- "I'm only interested in the Payroll tickets"
38:
- "Open the admin page for managing queues."
- "Where do I configure the helpdesk's queues? Go there."
39:
- "Open the queue by priority report."
- "Can you show the report with ticket priorities for each queue?"
40:
- "Add deals@example.net to the ignore list under the name Watch spam."
- "new ignored sender - name: Watch spam, address: deals@example.net"
41:
- "Make this ticket depend on the VPN ticket."
- "Please record that this one is blocked by the VPN issue"
42:
- "Create a blank checklist named \"Repair steps\" on the printer ticket."
- "The printer ticket needs a checklist, no items yet. Name it Repair steps."
43:
- "Reopen this ticket with the comment \"Back to 15 degrees today\"."
- "Could you write 'Back to 15 degrees today' on this and set it to reopened?"
44:
- "Unassign the VPN ticket."
- "nobody should own the VPN ticket for now"
45:
- "Set this ticket's priority to Low and its description to \"It jams on A3 paper only.\""
- "edit this one - priority: Low, description: It jams on A3 paper only."
46:
- "Change the submitter email of the tap ticket to kim@example.org."
- "Can you put kim@example.org as the person who reported the tap ticket?"
47:
- "Save the current query under the name \"Morning triage\"."
- "I'll want these filters again, so store them as Morning triage"
48:
- "Create a ticket in the Payroll queue assigned to lena with the title \"P60 not received\" and the description \"Jo needs it for a loan\"."
- "Log a ticket - summary: P60 not received; details: Jo needs it for a loan; queue: Payroll; owner: lena"
49:
- "Turn off showing the ticket list on login and emails about changes to my tickets."
- "I'd like two of my settings off: the mail when a ticket of mine changes, and landing on the ticket list after signing in"
50:
- "Create a pre-set reply called \"Thanks\" that says \"Thank you, we are on it.\""
- "We need a new canned response. Name: Thanks. Message: Thank you, we are on it."
51:
- "Change the title of the Facilities queue to Building services."
- "The Facilities queue goes by \"Building services\" now, please update its name"
52:
- "Set the answer of the guest wifi knowledge base item to {{answer}}."
- "Would you put {{answer}} in place of the current answer in the help article on guest wifi?"
