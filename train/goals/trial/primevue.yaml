- say: bulbs and climbers only
  kind: widget
  want: {view.families: 'Bulbs,Climbers'}
  solve: |
    click .p-multiselect
    click role=option[name="Bulbs"]
    click role=option[name="Climbers"]
- say: Which plants are sold out at Riverside?
  kind: widget
  want: {view.site: Riverside, view.supply: Sold out}
  solve: |
    click text=Select a greenhouse
    click role=option[name="Riverside"]
    click button:has-text("Sold out")
- say: Sort the stock list by price, low to high.
  kind: widget
  want: {view.sort: price up}
  solve: click th:has-text("Unit price")
- say: jump to the last page of the stock table
  kind: widget
  want: {view.page: '3'}
  solve: click .p-paginator-last
- say: I want to see 24 plants at a time
  kind: widget
  want: {view.rows: '24'}
  solve: |
    click .p-paginator-rpp-dropdown
    click role=option[name="24"]
- say: Discontinue Thyme and Boxwood
  kind: change
  want: {discontinued 1.plants: 'Boxwood,Thyme'}
  solve: |
    click tr:has-text("Thyme") input
    click tr:has-text("Boxwood") input
    click button:has-text("Discontinue")
    click button:has-text("Yes")
- say: order 40 trays of English lavender
  kind: widget
  want: {order 1.plant: English lavender, order 1.trays: '40'}
  solve: |
    click a:has-text("New order")
    fill #plant => lav
    click role=option[name="English lavender"]
    press #trays => Control+a 4 0 Tab
    click button:has-text("Next")
    click button:has-text("Place order")
- say: We need a tray of rosemary by 22 January 2027, please order it
  kind: widget
  from: /order.html
  want: {order 1.plant: Rosemary, order 1.due: '2027-01-22'}
  solve: |
    fill #plant => ros
    click role=option[name="Rosemary"]
    click button:has-text("Next")
    fill #due => 22/01/2027
    click h1
    click button:has-text("Place order")
- say: Place an order for {{count}} trays of {{plant}}, shipped on a pallet
  kind: change
  from: /order.html
  values: {count: '120', plant: Tulip}
  want: {order 1.plant: Tulip, order 1.trays: '120', order 1.way: Pallet}
  solve: |
    fill #plant => tul
    click role=option[name="Tulip"]
    press #trays => Control+a 1 2 0 Tab
    click button:has-text("Next")
    click #Pallet
    click button:has-text("Place order")
- say: give this supplier four stars
  kind: widget
  from: /supplier.html
  want: {supplier.quality: '4'}
  solve: |
    click .p-rating-option:nth-child(4)
    click button[type=submit]
- say: Van Dijk agreed to 60 day payment terms
  kind: widget
  from: /supplier.html
  want: {supplier.terms: Net 60}
  solve: |
    click .p-select
    click role=option[name="Net 60"]
    click button[type=submit]
- say: Change the supplier's phone number to 971-555-0164
  kind: change
  want: {supplier.phone: \(971\) 555-0164}
  solve: |
    click a:has-text("Supplier")
    press #phone => Control+a Backspace
    type #phone => 9715550164
    click button[type=submit]
- say: Pieter has left. Our contact there is Anouk de Wit.
  kind: change
  from: /supplier.html
  want: {supplier.contact: Anouk de Wit}
  solve: |
    fill #contact => Anouk de Wit
    click button[type=submit]
- say: mark them as preferred
  kind: change
  from: /supplier.html
  want: {supplier.preferred: 'true'}
  solve: |
    click #preferred
    click button[type=submit]
- say: 'contact: "J. Bakker", terms: prepaid, quality: 1 star'
  kind: change
  from: /supplier.html
  want: {supplier.contact: J. Bakker, supplier.terms: Prepaid, supplier.quality: '1'}
  solve: |
    fill #contact => J. Bakker
    click .p-select
    click role=option[name="Prepaid"]
    click .p-rating-option:nth-child(1)
    click button[type=submit]
