- say: pull up Grace Okafor's record
  kind: find
  url: ['/member/3/change/']
  solve: |
    click "Members"
    click "Grace Okafor"
- say: Which books are still on order? Show me just those.
  kind: find
  url: ['/book/\?.*status__exact=ordered']
  shows: [The Last Man, The Mysterious Island]
  solve: |
    click "Books"
    click #changelist-filter >> "On order"
- say: search the books for Wells
  kind: find
  url: ['/book/\?.*q=wells']
  shows: [The Time Machine]
  solve: |
    click "Books"
    fill #searchbar => Wells
    press #searchbar => Enter
- say: list the books by year, oldest first
  kind: find
  url: ['/book/\?.*o=3']
  solve: |
    click "Books"
    click "Year published"
- say: I'd like to see the change history of Dracula
  kind: find
  url: ['/book/13/history/']
  solve: |
    click "Books"
    click "Dracula"
    click a.historylink
- say: new genre Poetry
  kind: change
  want: {genre 8.name: Poetry}
  solve: |
    click .model-genre .addlink
    fill #id_name => Poetry
    click [name=_save]
- say: Add the author Victor Hugo, from France, born 26 February 1802
  kind: change
  want: {author 7.name: Victor Hugo, author 7.country: France, author 7.born: '1802-02-26'}
  solve: |
    click .model-author .addlink
    fill #id_name => Victor Hugo
    fill #id_country => France
    fill #id_born => 1802-02-26
    click [name=_save]
- say: We've ordered "Northanger Abbey" by Jane Austen. Please put it in the catalogue as on order.
  kind: change
  want: {book 15.title: Northanger Abbey, book 15.author: '1', book 15.status: ordered, book 15.featured: '0'}
  may: [book 15.price]
  solve: |
    click .model-book .addlink
    fill #id_name => Northanger Abbey
    select #id_author => Jane Austen
    select #id_status => On order
    click [name=_save]
- say: Sign up a new student member, {{name}}, email {{email}}
  kind: change
  values: {name: Noor Haddad, email: noor@example.org}
  want: {member 6.name: Noor Haddad, member 6.email: noor@example.org, member 6.plan: student}
  may: [member 6.newsletter]
  solve: |
    click .model-member .addlink
    fill #id_name => Noor Haddad
    fill #id_email => noor@example.org
    click label:has-text("Student")
    click [name=_save]
- say: Tom Becker doesn't want the newsletter any more
  kind: change
  want: {member 2.newsletter: '0'}
  solve: |
    click "Members"
    click "Tom Becker"
    click #id_newsletter
    click [name=_save]
- say: the genre "Travle" is a typo, rename it to "Travel"
  kind: change
  want: {genre 7.name: Travel}
  solve: |
    click "Genres"
    click "Travle"
    fill #id_name => Travel
    click [name=_save]
- say: Get rid of the Cookery genre
  kind: change
  want: {genre 6.name: ''}
  solve: |
    click "Genres"
    click "Cookery"
    click .deletelink
    click #content [type=submit]
- say: Dracula just came back, mark the loan returned
  kind: change
  want: {loan 1.returned: '1'}
  solve: |
    click "Loans"
    click tr:has-text("Dracula") .action-select
    select [name=action] => Mark selected loans as returned
    click [name=index]
- say: Extend the loan of Emma until March 15th, 2027
  kind: change
  want: {loan 2.due: '2027-03-15'}
  solve: |
    click "Loans"
    click "Emma"
    fill #id_due => 2027-03-15
    click [name=_save]
- say: this one should be under Science fiction too
  kind: change
  from: /admin/library/book/4/change/
  want: {book 4.genres: 'Horror, Science fiction'}
  solve: |
    select #id_genres_from => Science fiction
    click #id_genres_add
    click [name=_save]
- say: Add a second copy with barcode MB-2044 on shelf C3
  kind: change
  from: /admin/library/book/2/change/
  want: {copy 15.book: '2', copy 15.barcode: MB-2044, copy 15.shelf: C3}
  solve: |
    fill #id_copy_set-1-barcode => MB-2044
    fill #id_copy_set-1-shelf => C3
    click [name=_save]
- say: Make Anna Karenina a staff pick and put its replacement cost up to 18.50
  kind: change
  want: {book 8.featured: '1', book 8.price: '18\.5'}
  solve: |
    click "Books"
    click "Anna Karenina"
    click #id_featured
    fill #id_price => 18.50
    click [name=_save]
- say: log in as sam, password {{password}}
  kind: change
  signed_out: true
  secrets: {password: hill-walk-42}
  shows: [Log out]
  solve: |
    fill #id_username => sam
    fill #id_password => hill-walk-42
    click [type=submit]
