1:
- "Show the events table."
- "Can I see what's in events?"
2:
- "Look up Stevenson in the books table."
- "I'm looking for any books that match \"Stevenson\""
3:
- "Sort the books by year in ascending order."
- "earliest year at the top please"
4:
- "Show only the books whose genre is horror."
- "just the ones with genre: horror"
5:
- "Filter the books to those with more than 400 pages."
- "I want a long read, so only list the ones where pages is over 400"
6:
- "Go to the Frankenstein row of the books table."
- "Could you pull up the book Frankenstein on its own page?"
7:
- "Add a facet on the genre column."
- "I'd like these broken down by genre, with a count for each"
8:
- "Execute the SQL \"select town from branches\" in the library database."
- "on the library db, run this: select town from branches"
