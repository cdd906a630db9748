1:
- "Open the page for settling up."
- "I'd like to see who has to pay whom to get us all even"
2:
- "Open the statistics page."
- "spending stats pls"
3:
- "Show the history of this project."
- "Is there a log of all the changes people have made? Bring it up."
4:
- "Filter the bills to those paid by Lena."
- "Which expenses did Lena pay for? Just those, please."
5:
- "Filter the bills to the dates 2026-11-01 through 2026-11-30."
- "I only want to see what we spent between November 1 and November 30, 2026"
6:
- "Add Marta as a participant."
- "new flatmate: Marta"
7:
- "Add a bill of 23.80 for takeaway paid by Ravi."
- "Could you put in \"takeaway\"? It came to 23.80 and Ravi covered it."
8:
- "Record an expense of 61 called Water rates that Jo paid on 2026-12-20."
- "new bill - what: Water rates, amount: 61, payer: Jo, date: 20 Dec 2026"
9:
- "Add a bill for {{item}} of {{amount}}, paid by Lena and shared by everyone but Jo."
- "Lena spent {{amount}} on {{item}}. Please add it, with all of us chipping in apart from Jo."
10:
- "Change the amount of the plumber bill to 135."
- "plumber should be 135"
11:
- "Remove the expense for the cinema tickets."
- "We got a refund on the cinema tickets, so that bill can be deleted."
12:
- "Change the payer of the internet bill to Jo."
- "Can you put the internet bill down as paid by Jo instead of Sam?"
13:
- "Remove Lena from the people who share this bill."
- "don't split this one with Lena"
14:
- "Change the participant Jo's name to Joanna."
- "Jo would like to be listed as \"Joanna\""
15:
- "Mark Jo's debt to Lena as settled."
- "Lena got the money Jo owed her, please log the repayment"
16:
- "Rename the project to Oak Road house using the private code {{code}}."
- "I'd like our project to be called \"Oak Road house\". If it asks for the code, it's {{code}}"
17:
- "Create a project named Lisbon with the private code {{code}} and the email lena@example.org."
- "Set up a new project for me. Name: Lisbon, email: lena@example.org, code: {{code}}"
18:
- "Log in to the project elm-street with the code {{code}}."
- "Can you sign me in? Our project is elm-street and the password is {{code}}"
