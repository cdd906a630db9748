- say: I like crime and fantasy
  kind: widget
  want: {view.genres: 'Crime,Fantasy'}
  solve: |
    click .multiple.dropdown
    click .item:text("Crime")
    click .item:text("Fantasy")
- say: books in Welsh
  kind: widget
  want: {view.language: Welsh}
  solve: |
    click .search.dropdown
    click .item:text("Welsh")
- say: Only titles rated 4 stars or better
  kind: widget
  want: {view.score: '4'}
  solve: click .rating .icon >> nth=3
- say: my daughter is 10, set the reading age for her
  kind: widget
  want: {view.age: '10'}
  solve: press .ui.slider => ArrowLeft ArrowLeft ArrowLeft
- say: Hide whatever isn't on the shelf right now
  kind: widget
  want: {view.shelf: 'true'}
  solve: click text=On the shelf
- say: Any poetry in French?
  kind: widget
  want: {view.genres: Poetry, view.language: French}
  solve: |
    click .search.dropdown
    click .item:text("French")
    click .multiple.dropdown
    click .item:text("Poetry")
- say: genre "History", minimum score 3
  kind: widget
  want: {view.genres: History, view.score: '3'}
  solve: |
    click .rating .icon >> nth=2
    click .multiple.dropdown
    click .item:text("History")
- say: Make Old Mill the home branch on my card
  kind: widget
  want: {card.branch: Old Mill}
  solve: |
    click text=Library card
    click .ui.dropdown
    click .item:text("Old Mill")
    click .primary
- say: I'm away, suspend my holds until 20 Feb 2027
  kind: widget
  from: /card.html
  want: {card.until: 'February 20, 2027'}
  solve: |
    fill [name=until] => February 20, 2027
    click h1
    click .primary
- say: change my email to nia.p@example.org
  kind: change
  want: {card.email: nia.p@example.org}
  solve: |
    click text=Library card
    fill [name=email] => nia.p@example.org
    click .primary
- say: We've moved to 18 Orchard Row.
  kind: change
  from: /card.html
  want: {card.street: 18 Orchard Row}
  solve: |
    fill [name=street] => 18 Orchard Row
    click .primary
- say: please don't keep a record of what I borrow
  kind: change
  from: /card.html
  want: {card.history: 'false'}
  solve: |
    click text=Privacy
    click text=Keep my
    click .primary
- say: New address {{street}}, and I'll be using the Eastgate branch
  kind: change
  from: /card.html
  values: {street: 2B Canal Street}
  want: {card.street: 2B Canal Street, card.branch: Eastgate}
  solve: |
    fill [name=street] => 2B Canal Street
    click .ui.dropdown
    click .item:text("Eastgate")
    click .primary
- say: Write to me at {{email}} from now on
  kind: change
  from: /card.html
  values: {email: reader@example.net}
  want: {card.email: reader@example.net}
  solve: |
    fill [name=email] => reader@example.net
    click .primary
- say: Update my library card with street "7 Kiln Close" and email np@example.com
  kind: change
  want: {card.street: 7 Kiln Close, card.email: np@example.com}
  solve: |
    click text=Library card
    fill [name=street] => 7 Kiln Close
    fill [name=email] => np@example.com
    click .primary
