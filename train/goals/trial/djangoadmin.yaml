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
- say: show me the loans that haven't come back yet
  kind: find
  url: ['/loan/\?.*returned__exact=0']
  solve: |
    click "Loans"
    click #changelist-filter >> "No"
- say: Students who get the newsletter, just those please
  kind: find
  from: /admin/library/member/
  url: ['/member/\?.*plan__exact=student', newsletter__exact=1]
  solve: |
    click #changelist-filter >> "Student"
    click #changelist-filter >> "Yes"
- say: Open War and Peace
  kind: find
  url: ['/book/9/change/']
  solve: |
    click "Books"
    click .paginator a:text-is("2")
    click "War and Peace"
- say: I'd like the authors in order of date of birth, youngest at the top
  kind: find
  url: ['/author/\?.*o=-3']
  solve: |
    click "Authors"
    click "Date of birth"
    click "Date of birth"
- say: which loans are due in 2026?
  kind: find
  from: /admin/library/loan/
  url: ['/loan/\?.*due__year=2026']
  shows: [The Time Machine, Frankenstein]
  solve: click .toplinks a:has-text("2026")
- say: Find the member whose email is luis@example.org and open the record
  kind: find
  from: /admin/library/book/
  url: ['/member/4/change/']
  solve: |
    click "Members"
    click "Luis Ortega"
- say: horror books only
  kind: find
  url: ['/book/\?.*genres__id__exact=2(&|$)']
  shows: [Dracula, Frankenstein]
  solve: |
    click "Books"
    click #changelist-filter >> "Horror"
- say: Lend Persuasion to Hannah Weiss, due back on 2 April 2027
  kind: change
  want: {loan 6.book: '2', loan 6.member: '5', loan 6.due: '2027-04-02', loan 6.returned: '0'}
  solve: |
    click .model-loan .addlink
    select #id_book => Persuasion
    click .select2-selection
    click li[role=option]:has-text("Hannah Weiss")
    fill #id_due => 2027-04-02
    click [name=_save]
- say: Put a staff note on Priya Nair saying "Prefers large print"
  kind: change
  want: {member 1.notes: Prefers large print}
  solve: |
    click "Members"
    click "Priya Nair"
    click summary:has-text("Staff only")
    fill #id_notes => Prefers large print
    click [name=_save]
- say: Luis has graduated. Move him to the adult plan and change his email to luis.ortega@example.com
  kind: change
  from: /admin/library/member/
  want: {member 4.plan: adult, member 4.email: luis\.ortega@example\.com}
  solve: |
    click "Luis Ortega"
    click label:has-text("Adult")
    fill #id_email => luis.ortega@example.com
    click [name=_save]
- say: The Mysterious Island has arrived, so it's on the shelf now
  kind: change
  want: {book 7.status: shelved}
  solve: |
    click "Books"
    click "The Mysterious Island"
    select #id_status => On shelf
    click [name=_save]
- say: move the copy of Mansfield Park to shelf D2
  kind: change
  want: {copy 4.shelf: D2}
  solve: |
    click "Books"
    click "Mansfield Park"
    fill #id_copy_set-0-shelf => D2
    click [name=_save]
- say: This copy is lost. Remove the copy but keep the book.
  kind: change
  from: /admin/library/book/11/change/
  want: {copy 12.(book|barcode|shelf): ''}
  solve: |
    click #id_copy_set-0-DELETE
    click [name=_save]
- say: Create a group named Volunteers
  kind: change
  want: {group 1.name: Volunteers}
  solve: |
    click .model-group .addlink
    fill #id_name => Volunteers
    click [name=_save]
- say: Could you give the user lena staff status, and fill in her last name, Fischer?
  kind: change
  want: {user lena.is_staff: '1', user lena.last_name: Fischer}
  solve: |
    click "Users"
    click "lena"
    fill #id_last_name => Fischer
    click #id_is_staff
    click [name=_save]
- say: new login for our Saturday helper, username marco, password {{password}}
  kind: change
  secrets: {password: date-stamp-ink-31}
  want: {user marco.password: '[^!].+', user marco.is_active: '1', user marco.is_superuser: '0'}
  may: [user marco.is_staff]
  solve: |
    click .model-user .addlink
    fill #id_username => marco
    fill #id_password1 => date-stamp-ink-31
    fill #id_password2 => date-stamp-ink-31
    click [name=_save]
- say: Delete the loan record for The Time Machine
  kind: change
  want: {loan 4.(book|member|due|returned): ''}
  solve: |
    click "Loans"
    click #result_list a:text-is("The Time Machine")
    click .deletelink
    click #content [type=submit]
- say: H. G. Wells should be listed under his full name, Herbert George Wells, and his country as United Kingdom
  kind: change
  want: {author 5.name: Herbert George Wells, author 5.country: United Kingdom}
  solve: |
    click "Authors"
    click "H. G. Wells"
    fill #id_name => Herbert George Wells
    fill #id_country => United Kingdom
    click [name=_save]
- say: take Persuasion off the staff picks and correct its year to 1818
  kind: change
  from: /admin/library/book/
  want: {book 2.featured: '0', book 2.year: '1818'}
  solve: |
    click "Persuasion"
    click #id_featured
    fill #id_year => 1818
    click [name=_save]
- say: Priya and Grace have both brought their books back. Mark the two loans as returned.
  kind: change
  from: /admin/library/loan/
  want: {loan 2.returned: '1', loan 3.returned: '1'}
  solve: |
    click tr:has-text("Priya") .action-select
    click tr:has-text("Grace") .action-select
    select [name=action] => Mark selected loans as returned
    click [name=index]
