- say: open the events table
  kind: find
  url: ['/library/events$']
  solve: click a:text-is("events")
- say: Search the books for Stevenson
  kind: find
  url: ['/library/books\?.*Stevenson']
  shows: [Kidnapped, Treasure Island]
  hides: [Dracula]
  solve: |
    click a:text-is("books")
    fill #_search => Stevenson
    click input[value=Apply]
- say: sort these by year, oldest first
  kind: find
  from: /library/books
  url: ['/books\?_sort=year$']
  solve: click th a:has-text("year")
- say: Filter to the rows where genre is horror
  kind: find
  from: /library/books
  url: ['/books\?.*horror']
  shows: [Dracula, Frankenstein]
  hides: [Kidnapped, Persuasion]
  solve: |
    select [name=_filter_column] => genre
    fill [name=_filter_value] => horror
    click input[value=Apply]
- say: Which books have more than 400 pages?
  kind: find
  from: /library/books
  url: ['pages__gte?=40[01]']
  shows: [Emma, Dracula, Moonstone]
  solve: |
    select [name=_filter_column] => pages
    select [name=_filter_op] => >
    fill [name=_filter_value] => 400
    click input[value=Apply]
- say: Open the record for Frankenstein in the books table
  kind: find
  url: ['/library/books/4$']
  solve: |
    click a:text-is("books")
    click tr:has-text("Frankenstein") a
- say: facet by genre
  kind: find
  from: /library/books
  url: ['/books\?_facet=genre$']
  solve: click .suggested-facets a:text-is("genre")
- say: Run the query "select town from branches" on the library database
  kind: find
  url: ['/library\?sql=select town from branches;?$']
  shows: [Matlock]
  solve: |
    click a:text-is("library")
    click .cm-content, .CodeMirror
    press .cm-content, .CodeMirror textarea => Control+a Delete
    fill .cm-content, .CodeMirror textarea => select town from branches
    click text=Run SQL
