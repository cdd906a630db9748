- say: What's for dessert?
  kind: widget
  want: {view.course: desserts}
  solve: click [value=desserts]
- say: I'm allergic to nuts and shellfish, hide those dishes
  kind: widget
  want: {view.without: 'Nuts,Shellfish'}
  solve: |
    click [name=without]
    click .alert-checkbox-button:has-text("Nuts")
    click .alert-checkbox-button:has-text("Shellfish")
    click .alert-button:has-text("OK")
- say: cheapest first
  kind: widget
  want: {view.order: cheap}
  solve: |
    click [name=order]
    click ion-radio:has-text("low to high")
- say: nothing over 20 euros
  kind: widget
  want: {view.price: '20'}
  solve: press role=slider => ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: Show me the vegetarian main courses
  kind: widget
  want: {view.course: mains, view.vegetarian: 'true'}
  solve: |
    click [value=mains]
    click ion-toggle
- say: look for risotto on the menu
  kind: widget
  want: {view.search: risotto}
  solve: fill ion-searchbar input => risotto
- say: Reserve a table for 12 March 2027 at 8pm
  kind: widget
  want: {table 1.day: '2027-03-12', table 1.time: '20:00'}
  solve: |
    click ion-button:has-text("Reserve")
    click #date-button
    see ion-datetime.datetime-ready
    click [data-day="12"][data-month="3"]
    click #confirm-button
    click ion-select
    click .action-sheet-button:has-text("20:00")
    click #reserve
    click .alert-button:has-text("Confirm")
- say: We are four adults and would love to sit on the terrace. Book it for the date and time shown.
  kind: widget
  from: /table.html
  want: {table 1.guests: '4', table 1.seating: terrace}
  solve: |
    click [data-step="1"]
    click [data-step="1"]
    click [value=terrace]
    click #reserve
    click .alert-button:has-text("Confirm")
- say: table for 3 on April 17th please
  kind: widget
  from: /table.html
  want: {table 1.guests: '3', table 1.day: '2027-04-17'}
  solve: |
    click #date-button
    see ion-datetime.datetime-ready
    click role=button[name="Next month"]
    see .calendar-month-year:has-text("April")
    click [data-day="17"][data-month="4"]
    click #confirm-button
    click [data-step="1"]
    click #reserve
    click .alert-button:has-text("Confirm")
- say: Book us in at 6.30 pm on March 1st, we'll need a high chair
  kind: change
  from: /table.html
  want: {table 1.time: '18:30', table 1.highchair: 'true'}
  solve: |
    click ion-select
    click .action-sheet-button:has-text("18:30")
    click ion-checkbox
    click #reserve
    click .alert-button:has-text("Confirm")
- say: Reserve seats at the bar with the request "It's our anniversary"
  kind: change
  from: /table.html
  want: {table 1.seating: bar, table 1.wishes: It's our anniversary}
  solve: |
    click [value=bar]
    fill textarea => It's our anniversary
    click #reserve
    click .alert-button:has-text("Confirm")
- say: 'I have a new phone number: {{number}}'
  kind: change
  values: {number: 086 555 0199}
  want: {me.mobile: 086 555 0199}
  solve: |
    click ion-button:has-text("My details")
    fill input[type=tel] => 086 555 0199
    click #save
- say: unsubscribe me from the newsletter
  kind: change
  from: /me.html
  want: {me.newsletter: 'false'}
  solve: |
    click text=Messages from us
    click [name=newsletter]
    click #save
- say: I got married, my name is now Marta Keane-Doyle
  kind: change
  from: /me.html
  want: {me.name: Marta Keane-Doyle}
  solve: |
    fill input[name=name] => Marta Keane-Doyle
    click #save
- say: Set my mobile to 085 555 0107 and switch the booking reminders off.
  kind: change
  from: /me.html
  want: {me.mobile: 085 555 0107, me.reminders: 'false'}
  solve: |
    fill input[type=tel] => 085 555 0107
    click text=Messages from us
    click [name=reminders]
    click #save
