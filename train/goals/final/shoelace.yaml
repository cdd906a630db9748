- say: set the bed type to Twin
  kind: widget
  want: {view.bed: twin}
  solve: |
    click sl-select[name=bed]
    click sl-option[value=twin]
- say: I'd like a room with a balcony and a bathtub
  kind: widget
  want: {view.amenities: 'balcony,bath'}
  solve: |
    click sl-select[name=amenities]
    click sl-option[value=balcony]
    click sl-option[value=bath]
- say: Limit the price to £250 a night
  kind: widget
  want: {view.price: '250'}
  solve: press sl-range input => ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: only show rooms rated at least 4 stars
  kind: widget
  want: {view.rating: '4'}
  solve: press role=slider[name="Minimum guest rating"] => ArrowRight ArrowRight ArrowRight ArrowRight
- say: turn on free cancellation
  kind: widget
  want: {view.cancellation: 'true'}
  solve: click sl-switch label
- say: We're bringing the dog, so filter for rooms where pets are allowed
  kind: widget
  want: {view.pets: 'true'}
  solve: |
    click text=More filters
    click sl-checkbox[name=pets] label
- say: Sort the rooms cheapest first
  kind: widget
  want: {view.sort: cheapest}
  solve: |
    click sl-button[slot=trigger]
    click sl-menu-item[value=cheapest]
- say: Pick the Boathouse, under Outbuildings
  kind: widget
  want: {view.location: boathouse}
  solve: |
    click sl-tree-item[value=outbuildings] .tree-item__expand-button
    click sl-tree-item[value=boathouse]
- say: Reserve a table for 4 on 12 June 2027 at 7:30pm under the name Okafor
  kind: widget
  want:
    reservation 1.guest: Okafor
    reservation 1.date: '2027-06-12'
    reservation 1.time: '1930'
    reservation 1.party: '4'
  solve: |
    click "Restaurant"
    fill input[name=guest] => Okafor
    fill input[name=date] => 2027-06-12
    click sl-select
    click sl-option[value="1930"]
    fill input[name=party] => 4
    click sl-button[type=submit]
- say: book a table on the terrace for {{name}} on {{date}}
  kind: change
  from: /table.html
  values: {name: Ruth Abbott, date: '2027-05-03'}
  want: {reservation 1.guest: Ruth Abbott, reservation 1.date: '2027-05-03', reservation 1.seating: terrace}
  solve: |
    fill input[name=guest] => Ruth Abbott
    fill input[name=date] => 2027-05-03
    click sl-radio-button[value=terrace]
    click sl-button[type=submit]
- say: Update the phone number on my account to 07700 900456
  kind: change
  want: {account.phone: 07700 900456}
  solve: |
    click "My account"
    fill input[name=phone] => 07700 900456
    click sl-button[type=submit]
- say: unsubscribe me from the newsletter
  kind: change
  from: /account.html
  want: {account.newsletter: 'false'}
  solve: |
    click sl-tab[panel=messages]
    click sl-switch[name=newsletter] label
    click sl-button[type=submit]
- say: In my stay preferences, choose memory foam pillows and save
  kind: widget
  from: /account.html
  want: {account.pillow: foam}
  solve: |
    click sl-tab[panel=stay]
    click sl-radio[value=foam]
    click sl-button[type=submit]
- say: I sleep better in a cool room. Save 18 degrees as my room temperature.
  kind: widget
  from: /account.html
  want: {account.temperature: '18'}
  solve: |
    click sl-tab[panel=stay]
    press sl-range input => ArrowLeft ArrowLeft ArrowLeft
    click sl-button[type=submit]
- say: King size bed with a kitchenette, please
  kind: widget
  want: {view.bed: king, view.amenities: kitchen}
  solve: |
    click sl-select[name=bed]
    click sl-option[value=king]
    click sl-select[name=amenities]
    click sl-option[value=kitchen]
