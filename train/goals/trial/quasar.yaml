- say: We're starting from Penrith
  kind: widget
  want: {view.town: Penrith}
  solve: |
    click .q-select
    type .q-select input => pen
    click role=option[name="Penrith"]
- say: automatic vans in Inverness
  kind: widget
  want: {view.town: Inverness, view.gearbox: Automatic}
  solve: |
    click button:has-text("Automatic")
    click .q-select
    type .q-select input => inv
    click role=option[name="Inverness"]
- say: My budget is £60-£150 a night
  kind: widget
  want: {view.low: '60', view.high: '150'}
  solve: |
    press .q-slider__thumb >> nth=0 => ArrowRight ArrowRight
    press .q-slider__thumb >> nth=1 => ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: It has to have a shower and allow pets
  kind: widget
  want: {view.features: 'Pets allowed,Shower'}
  solve: |
    click text=More filters
    click text=Shower
    click text=Pets allowed
- say: show the highest rated vans first
  kind: widget
  want: {view.sort: Best rated}
  solve: |
    click .q-btn-dropdown
    click .q-item:has-text("Best rated")
- say: Extend my trip, we'll bring the van back on the 21st of May 2027
  kind: widget
  want: {trip.back: 2027/05/21}
  solve: |
    click a:has-text("My trip")
    click .q-icon:has-text("event")
    click .q-date__calendar-item--in >> text="21"
    click button:has-text("Close")
    click button[type=submit]
    see text=Booking amended
- say: add a bike rack and an awning to the booking
  kind: widget
  from: /trip.html
  want: {trip.extras: 'Awning,Bedding,Bike rack'}
  solve: |
    click .q-select
    click role=option[name="Bike rack"]
    click role=option[name="Awning"]
    click h5
    click button[type=submit]
    see text=Booking amended
- say: We'll bring our own bedding so please remove it
  kind: widget
  from: /trip.html
  want: {trip.extras: none}
  solve: |
    click .q-chip__icon--remove
    click h5
    click button[type=submit]
    see text=Booking amended
- say: 'Leave feedback: 5 stars for cleanliness, 3 for value'
  kind: widget
  want: {review 1.clean: '5', review 1.value: '3'}
  solve: |
    click a:has-text("Feedback")
    click .q-rating__icon-container >> nth=4
    click .q-rating__icon-container >> nth=7
    click button[type=submit]
    see text=Thanks
- say: move the drop-off to 4:30 pm
  kind: change
  from: /trip.html
  want: {trip.time: '16:30'}
  solve: |
    fill role=textbox[name="Drop-off time"] => 16:30
    click button[type=submit]
    see text=Booking amended
- say: Put {{name}} on my booking as the second driver
  kind: change
  values: {name: Callum Reid}
  want: {trip.driver: Callum Reid}
  solve: |
    click a:has-text("My trip")
    click text=Drivers and insurance
    fill role=textbox[name="Second driver"] => Callum Reid
    click button[type=submit]
    see text=Booking amended
- say: Upgrade the insurance to zero excess
  kind: change
  from: /trip.html
  want: {trip.cover: Zero excess}
  solve: |
    click text=Drivers and insurance
    click text=Zero excess
    click button[type=submit]
    see text=Booking amended
- say: return on June 2, 2027 at 9am instead
  kind: change
  from: /trip.html
  want: {trip.back: 2027/06/02, trip.time: '09:00'}
  solve: |
    fill role=textbox[name="Return date"] => 2027/06/02
    fill role=textbox[name="Drop-off time"] => 09:00
    click button[type=submit]
    see text=Booking amended
- say: Send the comment "The fridge was noisy at night" without my name on it
  kind: change
  from: /review.html
  want: {review 1.comment: The fridge was noisy at night, review 1.anonymous: 'true'}
  solve: |
    fill textarea => The fridge was noisy at night
    click .q-toggle
    click button[type=submit]
    see text=Thanks
- say: rate value for money 2 out of 5 and say Too many add-on fees
  kind: change
  from: /review.html
  want: {review 1.value: '2', review 1.comment: Too many add-on fees}
  solve: |
    click .q-rating__icon-container >> nth=6
    fill textarea => Too many add-on fees
    click button[type=submit]
    see text=Thanks
