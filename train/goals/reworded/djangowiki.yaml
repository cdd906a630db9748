1:
- "Open the Pre-show checklist under Sound."
- "I'm on sound tonight, can you bring up our checklist for before the show?"
2:
- "Open the page that mentions the defibrillator."
- "where do we keep the defibrillator? take me to the article that says"
3:
- "Open the revision history of the current Ticket prices page."
- "I'd like the list of past edits to the ticket prices we charge now"
4:
- "Show the history of changes for the whole wiki."
- "What's been edited lately, on any page?"
5:
- "Open the page for the 2019 production of The Tempest."
- "tempest 2019 notes pls"
6:
- "Open the attachments of the Lighting desk page."
- "I want to see the files people have uploaded to the lighting desk article"
7:
- "Go to page 2 of this list."
- "Can I see the next lot of entries?"
8:
- "Run a search for interval."
- "I'd like a list of the wiki pages that mention 'interval'"
9:
- "Open the list of deleted articles."
- "Which pages have been removed from the wiki?"
10:
- "Filter this list by \"201\"."
- "just the ones with 201 in the title"
11:
- "Create an article below Lighting with the title \"Followspot\" and the text \"Keep the iris half open.\""
- "New subpage of Lighting. Title: Followspot. Content: Keep the iris half open."
12:
- "Create an article at the top level of the wiki with this title, slug and text."
- "Could you add this as a new page directly under the home page?"
13:
- "Change the title of the Hearing loop page to Induction loop without changing its URL."
- "The Hearing loop article should be headed \"Induction loop\", same link as before"
14:
- "Set the content of the Bar page to \"The float is 80 pounds.\" with the edit summary \"Bigger float\"."
- "I'd like the Bar article to say only 'The float is 80 pounds.' For the change note, put 'Bigger float'."
15:
- "Append the line \"Check the exit signs.\" to this page."
- "Could you put 'Check the exit signs.' after the existing text here?"
16:
- "Change the caretaker's extension from 204 to 317 on the Contacts page."
- "Contacts page: the caretaker's 204 should be 317"
17:
- "Revert the Sound desk page to the revision before Ravi's edit."
- "Can you undo what Ravi did to the Sound desk article by restoring the earlier version?"
18:
- "Revert this page to the revision called \"Spring increase\"."
- "I want the Spring increase version of this page to be the current one again"
19:
- "Lock the Fire procedure page."
- "The fire procedure is final now, so please lock it against edits."
20:
- "Unlock the Pantomime page under Productions."
- "can you take the lock off Pantomime? it's in Productions"
21:
- "Set the owner of the Ladder safety page to lena and its group to Crew leads."
- "Ladder safety permissions - group: Crew leads, owner: lena"
22:
- "Set this page's group to Trustees and turn off read and write access for others."
- "This should belong to the Trustees group, with other people unable to view or edit it."
23:
- "Subscribe me to edits of the Bar stock page, with email notifications."
- "I'd like to watch Bar stock for changes and get an email about them as well"
24:
- "Delete the Ticket prices 2018 page in the archive without purging it."
- "Would you remove the archived 2018 ticket prices in a way that lets us restore them later?"
25:
- "Restore the deleted raffle rules page."
- "The raffle rules got deleted and I need them back"
26:
- "Move the Radio microphones page from Lighting to Sound without a redirect."
- "Could you put Radio microphones under Sound instead of Lighting? Don't create a redirect."
27:
- "Set the slug of this page to lost-property without leaving a redirect."
- "I want the last part of this page's URL to be \"lost-property\", and skip the redirect"
28:
- "Delete last year's patch file from this page's attachments."
- "The attached patch from last year is out of date, please get rid of it"
29:
- "Change my account's email address to sam.okafor@example.net."
- "new email for my profile: sam.okafor@example.net"
30:
- "Change this page's title to \"Pantomime lighting desk\" and its text to \"Use show file 7.\" with the edit summary \"For the winter run\"."
- "Edit this article - title: Pantomime lighting desk, reason for the edit: For the winter run, content: Use show file 7."
