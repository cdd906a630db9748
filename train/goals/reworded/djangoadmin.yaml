1:
- "Open the member Grace Okafor."
- "Can I see the details we hold on Grace Okafor?"
2:
- "Filter the books to those on order."
- "I need a list of only the titles that are on order"
3:
- "Look up Wells in the book list."
- "Do we have any books matching \"Wells\"? Run a search."
4:
- "Sort the books by publication year, ascending."
- "books from oldest to newest please"
5:
- "Open the history of the book Dracula."
- "Who has edited Dracula's book record? Show me the log."
6:
- "Add a genre called Poetry."
- "We don't have Poetry among the genres yet, could you create it?"
7:
- "Create an author named Victor Hugo with country France and birth date 1802-02-26."
- "New author. Name: Victor Hugo, born: Feb 26, 1802, country: France"
8:
- "Add the book Northanger Abbey by Jane Austen with the status on order."
- "new book: 'Northanger Abbey', author Jane Austen, still on order"
9:
- "Add a member named {{name}} with the email {{email}} on the student plan."
- "{{name}} would like to join as a student. The email address is {{email}}."
10:
- "Unsubscribe Tom Becker from the newsletter."
- "Could you stop sending the newsletter to Tom Becker?"
11:
- "Rename the genre Travle to Travel."
- "In the genres, Travle should be spelled Travel"
12:
- "Delete the genre Cookery."
- "we no longer use Cookery as a genre, please remove it"
13:
- "Mark the loan of Dracula as returned."
- "Can you check Dracula back in? The borrower has returned it."
14:
- "Change the due date of the Emma loan to 2027-03-15."
- "The loan for Emma should now be due on 15 March 2027."
15:
- "Add Science fiction to this book's genres."
- "Please tag this book as Science fiction as well, keeping the genre it has"
16:
- "Add another copy of this book with the barcode MB-2044 and the shelf C3."
- "We got one more copy of this. shelf: C3, barcode: MB-2044"
17:
- "Mark Anna Karenina as a staff pick and set its replacement cost to 18.50."
- "Anna Karenina now costs 18.50 to replace, and I'd like it in the staff picks too"
18:
- "Sign in with the username sam and the password {{password}}."
- "I'm sam and my password is {{password}}, get me in"
19:
- "List the loans that are not returned."
- "Which loans are still out?"
20:
- "Filter the members to students who receive the newsletter."
- "show only plan: student, newsletter: yes"
21:
- "Go to the record for the book War and Peace."
- "I need the War and Peace entry"
22:
- "Sort the authors by date of birth, most recent first."
- "Could you list the writers from youngest to oldest?"
23:
- "Show the loans due in 2026."
- "only the ones with a 2026 due date"
24:
- "Open the member with the email luis@example.org."
- "Which member is luis@example.org? Bring up their page."
25:
- "Filter the books by the genre Horror."
- "What books have we got under horror?"
26:
- "Create a loan of Persuasion for Hannah Weiss due on 2027-04-02."
- "Hannah Weiss is borrowing Persuasion until April 2, 2027. Please record that."
27:
- "Set the staff notes of the member Priya Nair to \"Prefers large print\"."
- "note for staff on Priya Nair's record: Prefers large print"
28:
- "Change Luis's plan to adult and his email to luis.ortega@example.com."
- "update Luis - email: luis.ortega@example.com, membership: adult"
29:
- "Set the status of The Mysterious Island to on shelf."
- "Could you switch The Mysterious Island from on order to on the shelf?"
30:
- "Change the shelf of the Mansfield Park copy to D2."
- "Our copy of Mansfield Park lives on shelf D2 now"
31:
- "Delete this book's copy without deleting the book."
- "I'd like the copy listed here taken off, the title itself stays in the catalogue"
32:
- "Add a user group called Volunteers."
- "new group: Volunteers"
33:
- "Make the user lena staff and set her last name to Fischer."
- "The lena account needs the surname Fischer, and it should count as staff."
34:
- "Create a user named marco with the password {{password}}."
- "Would you set up a user account for marco? Use {{password}} as his password."
35:
- "Remove the loan of The Time Machine."
- "The Time Machine loan was entered by mistake, delete it"
36:
- "Rename the author H. G. Wells to Herbert George Wells and set his country to United Kingdom."
- "Edit author H. G. Wells. Country: United Kingdom. Name: Herbert George Wells."
37:
- "Set Persuasion's year to 1818 and unmark it as a staff pick."
- "Persuasion came out in 1818 and isn't a staff pick any more, please update both"
38:
- "Mark Priya's and Grace's loans as returned."
- "can you check in the two books that Grace and Priya borrowed?"
