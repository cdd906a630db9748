1:
- "Show the books by Emily Bronte."
- "Which Emily Bronte titles are in the library?"
2:
- "Show the books in the Gothic category."
- "I'm in the mood for something Gothic, list what's in that genre"
3:
- "Open the shelf Book club 2024."
- "Can I see what's on the 2024 book club shelf?"
4:
- "Show my unread books."
- "list of books I still have to read, please"
5:
- "Sort all books by publication date, oldest first."
- "I'd like the full collection in order of publication, from oldest to newest"
6:
- "Search the library for \"jungle\"."
- "Have we got anything matching jungle?"
7:
- "Open the Barsetshire series."
- "books in the series Barsetshire"
8:
- "Run an advanced search for the author Trollope and the publisher Heron Books."
- "advanced search please, publisher: Heron Books, author: Trollope"
9:
- "Open the metadata editor for Poems by Wilfred Owen."
- "I want to edit the details of Wilfred Owen's Poems myself, can you just get me to the form?"
10:
- "Open the settings of the user lenard."
- "Could you bring up lenard's account in the admin area?"
11:
- "Mark Dracula as read."
- "Dracula should count as one I've read"
12:
- "Mark Emma as unread."
- "can you take the read tick off Emma? I haven't finished it"
13:
- "Archive The Jungle by Upton Sinclair."
- "I'd like Sinclair's \"The Jungle\" moved to the archive."
14:
- "Add Middlemarch to the Holiday shelf."
- "I'm taking Middlemarch away with me, so it belongs on the Holiday shelf"
15:
- "Move this book from the Book club shelf to the To lend shelf."
- "This one should be shelved under \"To lend\" and no longer under \"Book club\"."
16:
- "Create a public shelf named Winter evenings."
- "new shelf: Winter evenings, shared with everyone"
17:
- "Change the name of the Holiday shelf to Beach reads."
- "Could my \"Holiday\" shelf be called \"Beach reads\" instead?"
18:
- "Delete the shelf Book club 2024."
- "get rid of the 2024 book club shelf please"
19:
- "Change the title of the book Kidnaped to Kidnapped."
- "\"Kidnaped\" is misspelled, can you correct the book's name to \"Kidnapped\"?"
20:
- "Set the series of Doctor Thorne to Barsetshire and its number in the series to 3."
- "update Doctor Thorne - series: Barsetshire, volume: 3"
21:
- "Rate The Second Jungle Book 4 stars."
- "My rating for The Second Jungle Book is 4 out of 5, please save it."
22:
- "Add the tag Pirates to Treasure Island without removing its existing tag."
- "I'd like \"Pirates\" as an extra tag on Treasure Island"
23:
- "Update this book's publisher and publication date with the given values."
- "The publisher and publication date on this one are wrong, could you put these in instead?"
24:
- "Set the description of Persuasion to \"A second chance after eight years.\""
- "Persuasion needs a summary, use this: A second chance after eight years."
25:
- "Change the language of Poems by Emily Dickinson from English to French."
- "Dickinson's Poems should have French as its only language"
26:
- "Add an identifier of type isbn with the value 9780000000002 to this book."
- "This book's isbn is 9780000000002, can you record it?"
27:
- "Set the e-reader email address in my profile to sam-reader@example.net."
- "I want books sent to my Kindle at sam-reader@example.net, please store that address on my account"
28:
- "Give the user lena the edit and viewer permissions."
- "lena needs two more rights, editing books and using the in-browser reader. Can you switch those on?"
29:
- "Create a user with the given username, email and password and allow downloads."
- "Somebody new has joined, could you add a login for them with these details and permission to download?"
30:
- "Set ravi's interface language to German and his email to ravi@example.net."
- "user ravi - email: ravi@example.net, site language: German"
