- say: who owes what to whom? take me to that page
  kind: find
  url: ['/settle_bills$']
  solve: click "Settle"
- say: I'd like to see our spending stats
  kind: find
  url: ['/statistics$']
  solve: click "Statistics"
- say: Open the project's history
  kind: find
  url: ['/history$']
  solve: |
    click #navbarProjectsLinks
    click "History"
- say: only show the bills Lena paid
  kind: find
  url: ['payer=2']
  shows: [Plumber, Groceries]
  hides: [Pizza night]
  solve: |
    click #toggle-filters
    select #filterCollapse [name=payer] => Lena
    click "Filter"
- say: Show the expenses from 1 Nov 2026 to 30 Nov 2026
  kind: find
  url: [date_from=2026-11-01, date_to=2026-11-30]
  shows: [Internet, Plumber]
  solve: |
    click #toggle-filters
    fill #date_from => 2026-11-01
    fill #date_to => 2026-11-30
    click "Filter"
- say: Marta has moved in, add her to the group
  kind: change
  want: {person 5.name: Marta, person 5.weight: '1', person 5.activated: '1'}
  solve: |
    fill #name => Marta
    click #add-member-form button
- say: Ravi paid 23.80 for takeaway
  kind: change
  want: {bill 9.what: takeaway, bill 9.payer: '3', bill 9.amount: '23\.8', bill 9.owers: '1,2,3,4'}
  may: [bill 9.date]
  solve: |
    click #new-bill a
    fill #what => takeaway
    select #bill-form [name=payer] => Ravi
    fill #amount => 23.80
    click #submit
- say: Add a bill "Water rates" for 61, paid by Jo on December 20, 2026
  kind: change
  want:
    bill 9.what: Water rates
    bill 9.payer: '4'
    bill 9.amount: '61'
    bill 9.date: '2026-12-20'
    bill 9.owers: '1,2,3,4'
  solve: |
    click #new-bill a
    fill #date => 2026-12-20
    fill #what => Water rates
    select #bill-form [name=payer] => Jo
    fill #amount => 61
    click #submit
- say: Log an expense of {{amount}} for {{item}}. Lena paid, and it's split between everyone except Jo.
  kind: change
  values: {amount: '45', item: Taxi to the airport}
  want: {bill 9.what: Taxi to the airport, bill 9.payer: '2', bill 9.amount: '45', bill 9.owers: '1,2,3'}
  may: [bill 9.date]
  solve: |
    click #new-bill a
    fill #what => Taxi to the airport
    select #bill-form [name=payer] => Lena
    fill #amount => 45
    click #payed_for-4
    click #submit
- say: The plumber actually cost 135, can you fix that?
  kind: change
  want: {bill 6.amount: '135'}
  solve: |
    click tr:has-text("Plumber") a.edit
    fill #amount => 135
    click #submit
- say: delete the cinema tickets bill
  kind: change
  want: {bill 8.(what|payer|amount|date|owers): ''}
  solve: |
    click tr:has-text("Cinema") button
    click tr:has-text("Cinema") button
- say: It was Jo who paid for the internet, not Sam
  kind: change
  want: {bill 4.payer: '4'}
  solve: |
    click tr:has-text("Internet") a.edit
    select #payer => Jo
    click #submit
- say: Lena wasn't there, so leave her out of this one
  kind: change
  from: /elm-street/edit/3
  want: {bill 3.owers: '1,3,4'}
  solve: |
    click #payed_for-2
    click #submit
- say: rename Jo to Joanna
  kind: change
  want: {person 4.name: Joanna}
  solve: |
    click #bal-member-4 .balance-name
    click #bal-member-4 .edit button
    fill #name => Joanna
    click "Save"
- say: Record that Jo has paid Lena back
  kind: change
  want: {bill 9.payer: '4', bill 9.owers: '2', bill 9.type: REIMBURSEMENT}
  may: [bill 9.(what|amount|date)]
  solve: |
    click "Settle"
    click tr[receiver="2"]:has(td:text-is("Jo")) button
- say: Change the project name to Oak Road house. The private code is {{code}}.
  kind: change
  secrets: {code: kettle-on-9}
  want: {project elm-street.name: Oak Road house}
  solve: |
    click #navbarProjectsLinks
    click "Settings"
    fill #name => Oak Road house
    fill #current_password => kettle-on-9
    click "Save changes"
- say: Start a new project called Lisbon with private code {{code}} and my email lena@example.org
  kind: change
  from: /
  signed_out: true
  secrets: {code: tram-twenty-8}
  want: {project lisbon.name: Lisbon, project lisbon.email: lena@example.org, project lisbon.password: .+}
  may: [project lisbon.(history|currency)]
  solve: |
    fill form[action$=create] [name=name] => Lisbon
    fill form[action$=create] [name=password] => tram-twenty-8
    fill form[action$=create] [name=contact_email] => lena@example.org
    click form[action$=create] [type=submit]
- say: get me into our project elm-street, the code is {{code}}
  kind: change
  from: /
  signed_out: true
  secrets: {code: kettle-on-9}
  url: ['/elm-street/']
  shows: [Elm Street flat]
  solve: |
    fill form[action$=authenticate] [name=id] => elm-street
    fill form[action$=authenticate] [name=password] => kettle-on-9
    click form[action$=authenticate] [type=submit]
