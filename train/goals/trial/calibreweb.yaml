- say: everything we have by Emily Bronte
  kind: find
  url: ['/author/\w+/3(/|\?|$)|search']
  shows: [Wuthering Heights]
  hides: [Jane Eyre, Dickinson]
  solve: |
    click #nav_author a
    click a:has-text("Emily Bronte")
- say: Could you bring up the books in the Gothic genre?
  kind: find
  url: ['/category/|search']
  shows: [Dracula, Jane Eyre, Wuthering Heights]
  hides: [Persuasion, Treasure Island]
  solve: |
    click #nav_cat a
    click a:has-text("Gothic")
- say: the book club's shelf from 2024
  kind: find
  url: ['/shelf/2(/|$)']
  solve: click a[href="/shelf/2"]
- say: What haven't I read yet?
  kind: find
  url: ['unread|advsearch']
  shows: [Persuasion, Middlemarch]
  hides: [Jane Eyre]
  solve: click a:has-text("Unread Books")
- say: Sort the whole library by when the books were published, earliest first.
  kind: find
  url: ['pubold']
  shows: ['Emma.*Persuasion.*The Warden.*Dracula.*Wilfred Owen']
  solve: 'click #pub_old'
- say: search for jungle
  kind: find
  url: ['search']
  shows: [The Second Jungle Book, Upton Sinclair]
  hides: [Dracula]
  solve: |
    fill #query => jungle
    press #query => Enter
    see text=Upton Sinclair
- say: Show me the Barsetshire series
  kind: find
  url: ['/series/\w+/2(/|\?|$)|search']
  shows: [The Warden, Barchester Towers]
  hides: [Doctor Thorne]
  solve: |
    click #nav_serie a
    click a:has-text("Barsetshire")
- say: Use the advanced search to list the Trollope books that Heron Books published (not Heron Press).
  kind: find
  url: ['advsearch']
  shows: [The Warden, Doctor Thorne]
  hides: [Barchester Towers, Middlemarch]
  solve: |
    click #advanced_search
    fill #authors => Trollope
    fill #publisher => Heron Books
    press #publisher => Tab
    click #adv_submit
    see text=Doctor Thorne
- say: open the edit form for Wilfred Owen's Poems, I'll do the rest myself
  kind: find
  url: ['/admin/book/6$']
  solve: |
    click a[href="/book/6"]
    click #edit_book
- say: I need to look at lenard's account settings
  kind: find
  url: ['/admin/user/4$']
  solve: |
    click #top_admin
    click a:text-is("lenard")
- say: I've finished Dracula, tick it off as read
  kind: change
  want: {book 17.read: '1'}
  solve: |
    click a[href="/book/17"]
    click #have_read_cb
    click #edit_book
- say: Emma is marked as read but I never got to the end. Please undo that.
  kind: change
  want: {book 1.read: ''}
  solve: |
    click a[href="/book/1"]
    click #have_read_cb
    click #edit_book
- say: archive The Jungle (the Sinclair one)
  kind: change
  want: {book 9.archived: '1'}
  solve: |
    click a[href="/book/9"]
    click #archived_cb
    click #edit_book
- say: Put Middlemarch on my Holiday shelf
  kind: change
  want: {shelf 3.books: '7,15,18'}
  solve: |
    click a[href="/book/18"]
    click #add-to-shelf
    click #add-to-shelves a:has-text("Holiday")
    see [data-shelf-action=remove]:has-text("Holiday")
- say: take this off the Book club shelf and put it on To lend instead
  kind: change
  from: /book/17
  want: {shelf 1.books: '1', shelf 4.books: '17'}
  solve: |
    click [data-shelf-action=remove]
    click #add-to-shelf
    click #add-to-shelves a:has-text("To lend")
    see [data-shelf-action=remove]:has-text("To lend")
- say: Make a new shelf called "Winter evenings" that everybody can see.
  kind: change
  want: {shelf 5.name: Winter evenings, shelf 5.public: '1'}
  solve: |
    click a:has-text("Create a Shelf")
    fill #title => Winter evenings
    click [name=is_public]
    click #submit
- say: rename shelf Holiday to Beach reads
  kind: change
  want: {shelf 3.name: Beach reads}
  solve: |
    click a[href="/shelf/3"]
    click #edit_shelf
    fill #title => Beach reads
    click #submit
- say: We don't need the Book club 2024 shelf any more, delete it.
  kind: change
  want: {shelf 2.name: '', shelf 2.books: ''}
  solve: |
    click a[href="/shelf/2"]
    click #delete_shelf
    click #btnConfirmYes-GeneralDeleteModal
    see text=Middlemarch
- say: There's a typo in the title Kidnaped, it should be Kidnapped
  kind: change
  want: {book 16.title: Kidnapped}
  solve: |
    click a[href="/book/16"]
    click #edit_book
    fill #title => Kidnapped
    click #submit
- say: Doctor Thorne is number 3 in the Barsetshire series. Can you record that?
  kind: change
  want: {book 12.series: Barsetshire, book 12.number: '3'}
  solve: |
    click a[href="/book/12"]
    click #edit_book
    fill #series => Barsetshire
    fill #series_index => 3
    click #submit
- say: give The Second Jungle Book four stars
  kind: change
  want: {book 8.stars: '4'}
  solve: |
    click a[href="/book/8"]
    click #edit_book
    click .rating-input [data-value="4"]
    click #submit
- say: Tag Treasure Island as Pirates too, keeping the tag it has
  kind: change
  want: {book 15.tags: 'Adventure,Pirates'}
  solve: |
    click a[href="/book/15"]
    click #edit_book
    fill #tags => Adventure, Pirates
    click #submit
- say: correct this book's details
  kind: change
  from: /book/13
  values: {publisher: Lantern Editions, publication date: '1895-05-07'}
  want: {book 13.publisher: Lantern Editions, book 13.published: '1895-05-07'}
  solve: |
    click #edit_book
    press #pubdate => Control+a
    type #pubdate => 1895-05-07
    press #pubdate => Tab
    fill #publisher => Lantern Editions
    click #submit
- say: 'Add a blurb to Persuasion: "A second chance after eight years."'
  kind: change
  want: {book 2.description: '(<\w+>)*A second chance after eight years\.?(</\w+>)*'}
  solve: |
    click a[href="/book/2"]
    click #edit_book
    fill #comments_ifr >> internal:control=enter-frame >> body => A second chance after eight years.
    click #submit
- say: Our copy of Emily Dickinson's Poems is in French, not English. Fix the language.
  kind: change
  want: {book 5.languages: fra}
  solve: |
    click a[href="/book/5"]
    click #edit_book
    fill #languages => French
    click #submit
- say: add the isbn 9780000000002 to this one
  kind: change
  from: /admin/book/10
  want: {book 10.identifiers: 'isbn:9780000000002'}
  solve: |
    click #add-identifier-line
    fill [name^=identifier-type] => isbn
    fill [name^=identifier-val] => 9780000000002
    click #submit
- say: My e-reader's address is sam-reader@example.net, save it in my profile
  kind: change
  want: {user sam.ereader: 'sam-reader@example\.net'}
  solve: |
    click #top_user
    fill #kindle_mail => sam-reader@example.net
    click #user_submit
    see #flash_success
- say: Let lena edit books and read them in the browser's viewer. Nothing else changes.
  kind: change
  want: {user lena.role: '266'}
  solve: |
    click #top_admin
    click a:text-is("lena")
    click #edit_role
    click #viewer_role
    click #user_submit
    see #flash_success
- say: Set up an account for our new member, who should be able to download books
  kind: change
  values: {username: ines, email: ines@example.net}
  secrets: {password: Quiet-Corner-77}
  want: {user ines.email: 'ines@example\.net', user ines.role: '2'}
  may: [user ines.(locale|language)]
  solve: |
    click #top_admin
    click #admin_new_user
    fill #name => ines
    fill #email => ines@example.net
    type #password => Quiet-Corner-77
    click #download_role
    click #user_submit
    see #flash_success
- say: ravi wants the site in German, and his email is now ravi@example.net
  kind: change
  from: /admin/view
  want: {user ravi.locale: de, user ravi.email: 'ravi@example\.net'}
  solve: |
    click a:text-is("ravi")
    fill #email => ravi@example.net
    select #locale => Deutsch
    click #user_submit
    see #flash_success
