- say: Show the vans from every depot except Leeds
  kind: widget
  want: {view.depots: 'Bristol,Cardiff,Norwich'}
  solve: |
    click role=combobox[name=/Depots/]
    click role=option[name="Leeds"]
- say: highest mileage first
  kind: widget
  want: {view.sort: 'mileage desc'}
  solve: |
    click role=columnheader >> text=Mileage
    click role=columnheader >> text=Mileage
- say: List 10 vehicles per page and go to the second page
  kind: widget
  want: {view.size: '10', view.page: '2'}
  solve: |
    click role=combobox[name=/Rows per page/]
    click role=option[name="10"]
    click role=button[name="Go to next page"]
- say: The Iveco Daily and the Ford Transit are going to the Norwich depot, please move them
  kind: widget
  want: {'moved Ford Transit [12].depot': Norwich, 'moved Iveco Daily [12].depot': Norwich}
  may: ['view\..*']
  solve: |
    click [data-id="Iveco Daily"] input
    click [data-id="Ford Transit"] input
    click text=Actions
    click text=Move to depot
    click role=combobox[name=/New depot/]
    click role=option[name="Norwich"]
    click text=Confirm
- say: Retire the Toyota Proace
  kind: widget
  want: {retired Toyota Proace 1.depot: none}
  may: ['view\..*']
  solve: |
    click role=button[name="Go to next page"]
    click [data-id="Toyota Proace"] input
    click text=Actions
    click role=menuitem[name="Retire"]
    click text=Confirm
- say: Book the Fiat Ducato in for an oil change on 14 May 2030
  kind: widget
  want: {service 1.vehicle: 'Fiat Ducato', service 1.day: '2030-05-14'}
  solve: |
    click text=Book a service
    type #vehicle => Fiat
    click role=option
    click role=spinbutton[name="Month"]
    type :focus => 05142030
    click role=button[name="Book"]
- say: The Sprinter needs brakes and tyres instead of an oil change. Book it for March 3, 2030.
  kind: widget
  from: /service.html
  want: {service 1.vehicle: 'Mercedes Sprinter', service 1.day: '2030-03-03', service 1.work: 'Brakes,Tyres'}
  solve: |
    type #vehicle => Spr
    click role=option
    click .MuiChip-deleteIcon
    type #work => Bra
    click role=option
    type #work => Ty
    click role=option
    click role=spinbutton[name="Month"]
    type :focus => 03032030
    click role=button[name="Book"]
- say: book the Peugeot Boxer for 2030-11-20, dropping it off at 2:30 pm
  kind: widget
  from: /service.html
  want: {service 1.vehicle: 'Peugeot Boxer', service 1.day: '2030-11-20', service 1.time: '14:30'}
  solve: |
    type #vehicle => Peu
    click role=option
    click role=spinbutton[name="Month"]
    type :focus => 11202030
    click role=spinbutton[name="Hours"]
    type :focus => 0230P
    click role=button[name="Book"]
- say: Urgent service for the Renault Master on 28 January 2030, and we'll need a loan van while it's in
  kind: widget
  from: /service.html
  want:
    service 1.vehicle: 'Renault Master'
    service 1.day: '2030-01-28'
    service 1.urgency: 'Urgent'
    service 1.courtesy: 'true'
  solve: |
    type #vehicle => Ren
    click role=option
    click role=spinbutton[name="Month"]
    type :focus => 01282030
    click role=button[name="Urgent"]
    click text=Courtesy vehicle
    click role=button[name="Book"]
- say: Cap our drivers at 60 mph
  kind: widget
  from: /policy.html
  want: {policy.speed: '60'}
  solve: |
    press [aria-labelledby=speed] => ArrowLeft ArrowLeft
    click text=Save changes
- say: Driving should only be allowed between 9am and 5pm
  kind: widget
  from: /policy.html
  want: {policy.hours: '17,9'}
  solve: |
    press [aria-labelledby=hours] >> nth=0 => ArrowRight ArrowRight
    press [aria-labelledby=hours] >> nth=1 => ArrowLeft ArrowLeft
    click text=Save changes
- say: In the fleet policy, require a driver score of at least 4 stars and raise the speed limit to 75
  kind: widget
  want: {policy.score: '4', policy.speed: '75'}
  solve: |
    click text=Fleet policy
    click label:has-text("4 Stars")
    press [aria-labelledby=speed] => ArrowRight
    click text=Save changes
- say: We take Texaco fuel cards now instead of Esso
  kind: widget
  from: /policy.html
  want: {policy.cards: 'Shell,Texaco'}
  solve: |
    click role=tab[name="Fuel"]
    click .MuiChip-root:has-text("Esso") svg
    fill #cards => Texaco
    press #cards => Enter
    click text=Save changes
- say: Stop the idling alerts but do send the weekly fuel report
  kind: widget
  from: /policy.html
  want: {policy.idling: 'false', policy.weekly: 'true'}
  solve: |
    click role=tab[name="Fuel"]
    click text=Alerts and reports
    click text=Alert on long idling
    click text=Weekly fuel report
    click text=Save changes
- say: Add Fife to the permitted areas
  kind: widget
  from: /policy.html
  want: {policy.zones: 'Fife,Kent'}
  solve: |
    click role=tab[name="Permitted areas"]
    click text=Scotland
    click [role=treeitem][id$=Fife] input
    click text=Save changes
- say: Allow the vans in all of Wales as well as where they can go now
  kind: widget
  from: /policy.html
  want: {policy.zones: 'Gwynedd,Kent,Powys'}
  solve: |
    click role=tab[name="Permitted areas"]
    click [role=treeitem][id$=Wales] input
    click text=Save changes
