- say: Cottages in Porthleven
  kind: widget
  want: {view.town: 'Porthleven'}
  solve: |
    type #town => Port
    click .ui-menu-item:has-text("Porthleven")
- say: We arrive on 16 May 2030
  kind: widget
  want: {view.arrival: '16 May 2030'}
  solve: |
    click #arrival
    click .ui-datepicker a:text-is("16")
- say: Look for somewhere for five people, checking in on August 3rd 2030
  kind: widget
  want: {view.guests: '5', view.arrival: '3 August 2030'}
  solve: |
    fill #guests => 5
    click #arrival
    click .ui-datepicker-next
    click .ui-datepicker-next
    click .ui-datepicker-next
    click .ui-datepicker a:text-is("3")
- say: My budget is £100 to £225 a night
  kind: widget
  want: {view.price: '100,225'}
  solve: |
    press .ui-slider-handle >> nth=0 => ArrowRight ArrowRight
    press .ui-slider-handle >> nth=1 => ArrowLeft ArrowLeft ArrowLeft
- say: We're bringing the dog and don't need parking
  kind: widget
  want: {view.features: 'Pets allowed'}
  solve: |
    click text=Pets allowed
    click text=Parking
- say: cheapest first
  kind: widget
  want: {view.order: 'Lowest price'}
  solve: |
    click #order-button
    click .ui-menu-item:has-text("Lowest price")
- say: It must have a hot tub as well, and cost no more than 250 a night
  kind: widget
  want: {view.features: 'Hot tub,Parking', view.price: '250,50'}
  solve: |
    click text=Hot tub
    press .ui-slider-handle >> nth=1 => ArrowLeft ArrowLeft
- say: Extend my stay until 20 July 2030
  kind: widget
  want: {stay.departure: '2030-07-20'}
  solve: |
    click text=My stay
    click #departure
    click [aria-label="July 20, 2030"]
    click #save
- say: We won't get there until 6:45 pm
  kind: widget
  from: /stay.html
  want: {stay.time: '18:45'}
  solve: |
    click #time
    fill .flatpickr-hour => 18
    fill .flatpickr-minute => 45
    press .flatpickr-minute => Enter
    click h1
    click #save
- say: I live in the Netherlands now, please update my booking
  kind: widget
  from: /stay.html
  want: {stay.country: 'Netherlands'}
  solve: |
    click #travel .select2-selection
    type .select2-search--dropdown input => Neth
    click .select2-results__option:has-text("Netherlands")
    click #save
- say: Apple juice instead of the cider in our hamper, please
  kind: widget
  from: /stay.html
  want: {stay.hamper: 'Apple juice,Bread'}
  solve: |
    click text=Comforts
    click [title=Cider] .select2-selection__choice__remove
    click .select2-results__option:has-text("Apple juice")
    click #save
- say: Add scones and eggs to the welcome basket
  kind: widget
  from: /stay.html
  want: {stay.hamper: 'Bread,Cider,Eggs,Scones'}
  solve: |
    click text=Comforts
    click .select2-search__field
    click .select2-results__option:has-text("Scones")
    click .select2-search__field
    click .select2-results__option:has-text("Eggs")
    click #save
- say: We'd like twin beds and the heating at 21 degrees
  kind: widget
  from: /stay.html
  want: {stay.beds: 'Twin', stay.warmth: '21'}
  solve: |
    click text=Comforts
    click text=Bedroom and heating
    click text=Twin
    press .ui-slider-handle => ArrowRight ArrowRight ArrowRight
    click #save
- say: File the deposit message under Receipts
  kind: widget
  from: /messages.html
  want: {moved 1.subject: 'Deposit received', moved 1.folder: 'Receipts'}
  solve: |
    click tr:has-text("Deposit") button
    click text=Move to
    click text=Receipts
- say: Delete the message about autumn offers
  kind: widget
  want: {deleted 1.subject: 'Autumn offers'}
  solve: |
    click text=Messages
    click tr:has-text("Autumn") button
    click #menu >> text=Delete
    click .ui-dialog button:has-text("Delete")
- say: Put Morwenna's directions in my Travel folder
  kind: widget
  from: /messages.html
  want: {moved 1.subject: 'Directions to the cottage', moved 1.folder: 'Travel'}
  solve: |
    click tr:has-text("Directions") button
    click text=Move to
    click text=Travel
