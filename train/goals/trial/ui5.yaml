- say: Only show rooms in Mill Street
  kind: widget
  want: {view.building: Mill Street}
  solve: |
    click #building
    click #building ui5-option:has-text("Mill Street")
- say: I need a room with a projector and a whiteboard
  kind: widget
  want: {view.equipment: 'Projector,Whiteboard'}
  solve: |
    click #equipment ui5-icon
    click [text=Projector] ui5-checkbox
    click [text=Whiteboard] ui5-checkbox
- say: Set the date to 12 March 2030
  kind: widget
  want: {view.date: '2030-03-12'}
  solve: |
    fill #date input => 2030-03-12
    press #date input => Enter
- say: set the start time to {{time}}
  kind: widget
  values: {time: '14:30'}
  want: {view.start: '14:30'}
  solve: |
    fill #start input => 14:30
    press #start input => Enter
- say: There will be 6 of us, so look for a room for that many people
  kind: widget
  want: {view.people: '6'}
  solve: |
    press #people input => ArrowUp ArrowUp ArrowUp ArrowUp
    click ui5-title
- say: Lower the maximum price to 60 an hour
  kind: widget
  want: {view.price: '60'}
  solve: |
    press #price [role=slider] => ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: filter to rooms rated at least 4 stars
  kind: widget
  want: {view.rating: '4'}
  solve: |
    click #rating li >> nth=3
- say: Turn on step-free access and choose the "North Campus" building
  kind: widget
  want: {view.stepfree: 'true', view.building: North Campus}
  solve: |
    click #stepfree
    click #building
    click #building ui5-option:has-text("North Campus")
- say: In the display options, sort by distance and hide the photos
  kind: widget
  want: {view.order: Distance, view.photos: 'false'}
  solve: |
    click [role=tab]:has-text("Display")
    click [text=Distance]
    click #photos
- say: Cancel my Budget planning booking
  kind: change
  want: {cancelled 1.meeting: Budget planning}
  solve: |
    click ui5-link:has-text("My bookings")
    click tr:has-text("Budget planning") ui5-button
    click [data-opens=cancelled]
    click #cancelled [design=Emphasized]
    see text=was cancelled
- say: Rename the Sprint review booking to "Quarterly demo"
  kind: change
  want: {renamed 1.meeting: Sprint review, renamed 1.title: Quarterly demo}
  solve: |
    click ui5-link:has-text("My bookings")
    click tr:has-text("Sprint review") ui5-button
    click [data-opens=renamed]
    fill #title input => Quarterly demo
    click #renamed [design=Emphasized]
    see text=was renamed
- say: Give the Atrium room 3 stars, with the comment "Too cold in the morning"
  kind: change
  from: /bookings.html
  want: {rated 1.meeting: Design workshop, rated 1.stars: '3', rated 1.comment: Too cold in the morning}
  solve: |
    click tr:has-text("Atrium") ui5-button
    click [data-opens=rated]
    click #stars li >> nth=2
    fill #comment textarea => Too cold in the morning
    click #rated [design=Emphasized]
    see text=was rated
- say: Register Hannah Weiss as a visitor for 4 June 2030
  kind: change
  want: {visitor 1.name: Hannah Weiss, visitor 1.date: '2030-06-04'}
  solve: |
    click ui5-link:has-text("Visitors")
    fill #name input => Hannah Weiss
    fill #date input => Jun 4, 2030
    click #register
    see text=is registered
- say: Register the visitor {{name}} from {{company}} on {{date}}, with a parking space
  kind: change
  values: {name: Omar Haddad, company: Brightline Audit, date: 'Sep 17, 2030'}
  want: {visitor 1.name: Omar Haddad, visitor 1.company: Brightline Audit, visitor 1.date: '2030-09-17',
    visitor 1.parking: 'true'}
  solve: |
    click ui5-link:has-text("Visitors")
    fill #name input => Omar Haddad
    fill #company input => Brightline Audit
    fill #date input => Sep 17, 2030
    click #parking
    click #register
    see text=is registered
- say: Lucia Romero is coming for an interview on May 6, 2030. Can you put her down at the Mill Street reception?
  kind: change
  from: /visitor.html
  want: {visitor 1.name: Lucia Romero, visitor 1.date: '2030-05-06', visitor 1.purpose: Interview,
    visitor 1.reception: Mill Street}
  solve: |
    fill #name input => Lucia Romero
    fill #date input => May 6, 2030
    click #reception
    click #reception ui5-option:has-text("Mill Street")
    click [text=Interview]
    click #register
    see text=is registered
