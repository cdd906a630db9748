- say: Show the ferrets as well
  kind: widget
  want: {view.species: 'Cat,Dog,Ferret,Rabbit'}
  solve: |
    click #species [part=toggle-button]
    click role=option[name="Ferret"]
- say: only Dr Costa's dogs
  kind: widget
  want: {view.species: 'Dog', view.vet: 'Dr Costa'}
  solve: |
    click #vet
    click role=option[name="Dr Costa"]
    click #species [part=toggle-button]
    click role=option[name="Cat"]
    click role=option[name="Rabbit"]
- say: List the oldest animals first
  kind: widget
  want: {view.sort: 'age desc'}
  solve: |
    click vaadin-grid-sorter:has-text("Age")
    click vaadin-grid-sorter:has-text("Age")
- say: Hand Luna and Otis over to Dr Adeyemi
  kind: widget
  want: {'assigned Luna [12].vet': 'Dr Adeyemi', 'assigned Otis [12].vet': 'Dr Adeyemi'}
  may: ['view\..*']
  solve: |
    click vaadin-grid vaadin-checkbox >> visible=true >> nth=2
    click vaadin-grid vaadin-checkbox >> visible=true >> nth=4
    click text=Actions
    click text=Assign to
    click role=menuitem[name="Dr Adeyemi"]
- say: Clover's family moved away. Archive that patient.
  kind: widget
  want: {archived Clover 1.vet: 'none'}
  may: ['view\..*']
  solve: |
    click vaadin-grid vaadin-checkbox >> visible=true >> nth=3
    click text=Actions
    click role=menuitem[name="Archive"]
    click role=button[name="Archive"]
- say: Book a check-up for Pepper on 9 October 2030
  kind: widget
  want: {appointment 1.patient: 'Pepper', appointment 1.date: '2030-10-09'}
  solve: |
    click text=New appointment
    type #patient input => Pep
    click role=option[name="Pepper"]
    fill #date input => 10/9/2030
    press #date input => Enter
    click #book
- say: Rufus needs a vaccination, book it for February 18, 2030 at 3:30pm
  kind: widget
  from: /appointment.html
  want:
    appointment 1.patient: 'Rufus'
    appointment 1.date: '2030-02-18'
    appointment 1.time: '15:30'
    appointment 1.reason: 'Vaccination'
  solve: |
    type #patient input => Ruf
    click role=option[name="Rufus"]
    fill #date input => 2/18/2030
    press #date input => Enter
    fill #time input => 15:30
    press #time input => Enter
    click #reason
    click role=option[name="Vaccination"]
    click #book
- say: We'll see Mango at the owner's house on 2030-06-25. Allow three quarters of an hour.
  kind: widget
  from: /appointment.html
  want:
    appointment 1.patient: 'Mango'
    appointment 1.date: '2030-06-25'
    appointment 1.place: 'Home visit'
    appointment 1.minutes: '45'
  solve: |
    type #patient input => Man
    click role=option[name="Mango"]
    fill #date input => 6/25/2030
    press #date input => Enter
    fill #minutes input => 45
    click label:text("Home visit")
    click #book
- say: dental appointment for Hazel, 1 August 2030
  kind: widget
  from: /appointment.html
  want: {appointment 1.patient: 'Hazel', appointment 1.date: '2030-08-01', appointment 1.reason: 'Dental care'}
  solve: |
    type #patient input => Haz
    click role=option[name="Hazel"]
    fill #date input => 8/1/2030
    press #date input => Enter
    click #reason
    click role=option[name="Dental care"]
    click #book
- say: Our new hours are 9:30 to 17:00
  kind: widget
  from: /settings.html
  want: {settings.opens: '09:30', settings.closes: '17:00'}
  solve: |
    fill #opens input => 09:30
    press #opens input => Enter
    fill #closes input => 17:00
    press #closes input => Enter
    click #save
- say: Put the clinic on Lisbon time
  kind: widget
  want: {settings.zone: 'Europe/Lisbon'}
  solve: |
    click text=Settings
    fill #zone input => Lisbon
    click role=option[name="Europe/Lisbon"]
    click #save
- say: Nobody here speaks Polish any more, but we do have Spanish and Urdu now
  kind: widget
  from: /settings.html
  want: {settings.languages: 'English,Spanish,Urdu'}
  solve: |
    click #languages [part=toggle-button]
    click role=option[name="Polish"]
    click role=option[name="Spanish"]
    click role=option[name="Urdu"]
    press #languages input => Escape
    click #save
- say: Remind owners by text message instead of by post, and keep the emails
  kind: widget
  from: /settings.html
  want: {settings.channels: 'Email,SMS'}
  solve: |
    click #reminders
    click label:text("SMS")
    click label:text("Letter")
    click #save
- say: Reminders should go out a week ahead
  kind: widget
  from: /settings.html
  want: {settings.notice: '7'}
  solve: |
    click #reminders
    click text=Timing
    fill #notice input => 7
    click #save
- say: Don't send reminders on Saturdays or Sundays
  kind: widget
  from: /settings.html
  want: {settings.weekends: 'false'}
  solve: |
    click #reminders
    click text=Timing
    click text=Send at weekends
    click #save
- say: Take the cats out of the list and sort it by name, A to Z
  kind: widget
  want: {view.species: 'Dog,Rabbit', view.sort: 'name asc'}
  solve: |
    click vaadin-grid-sorter:has-text("Name")
    click #species [part=toggle-button]
    click role=option[name="Cat"]
