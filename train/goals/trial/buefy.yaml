- say: I'd like to see Korean classes too
  kind: widget
  want: {view.cuisines: 'French,Korean,Thai'}
  solve: |
    type .taginput input => Kor
    click .dropdown-item:has-text("Korean")
- say: Italian only, and I'm a complete beginner
  kind: widget
  want: {view.cuisines: 'Italian', view.level: 'Beginner'}
  solve: |
    click button:has-text("Any level")
    click text=Beginner
    click .tag .delete
    click .tag .delete
    type .taginput input => Ita
    click .dropdown-item:has-text("Italian")
- say: I can only do Saturdays and Sundays
  kind: widget
  want: {view.days: 'Sat,Sun'}
  solve: |
    click label:has-text("Mon")
    click label:has-text("Wed")
    click label:has-text("Sat")
    click label:has-text("Sun")
- say: classes between £25 and £70
  kind: widget
  want: {view.price: '25,70'}
  solve: |
    press role=slider >> nth=0 => ArrowRight ArrowRight ArrowRight
    press role=slider >> nth=1 => ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: What's on from 11 to 22 March 2030?
  kind: widget
  want: {view.dates: '2030-03-11,2030-03-22'}
  solve: |
    click [placeholder="Any dates"]
    click a.datepicker-cell:has-text("11")
    click a.datepicker-cell:has-text("22")
- say: Hide the sold-out classes and anything under 4 stars
  kind: widget
  want: {view.full: 'false', view.rating: '4'}
  solve: |
    click .rate-item >> nth=3
    click text=More filters
    click text=Show fully booked
- say: Take Thai off the list
  kind: widget
  want: {view.cuisines: 'French'}
  solve: |
    click .tag:has-text("Thai") .delete
- say: Move our private party to 21 June 2030
  kind: widget
  want: {party.date: '2030-06-21'}
  solve: |
    click text=Private party
    click .datepicker input
    select .datepicker select => June
    click a.datepicker-cell:has-text("21")
    click text=Update booking
- say: We'll start at 7:30 in the evening and there will be 12 of us
  kind: widget
  from: /party.html
  want: {party.time: '19:30', party.guests: '12'}
  solve: |
    fill [type=number] => 12
    click .timepicker input
    select .timepicker select >> nth=0 => 19
    select .timepicker select >> nth=1 => 30
    click h1
    click text=Update booking
- say: Ask for Marta Novak to teach us
  kind: widget
  from: /party.html
  want: {party.chef: 'Marta Novak'}
  solve: |
    type [placeholder="No preference"] => Mart
    click text=Marta Novak
    click text=Update booking
- say: Two more people are coming
  kind: widget
  from: /party.html
  want: {party.guests: '10'}
  solve: |
    click .plus button
    click .plus button
    click text=Update booking
- say: Add sesame to the allergies and upgrade us to wine
  kind: widget
  from: /party.html
  want: {party.allergies: 'peanuts,sesame|sesame,peanuts', party.drinks: 'Wine pairing'}
  solve: |
    click text=Food and drink
    click text=Wine pairing
    fill .taginput input => sesame
    press .taginput input => Enter
    click text=Update booking
- say: Sort the students by how many classes they've done, most first
  kind: widget
  from: /students.html
  want: {view.sort: 'classes desc'}
  solve: |
    click th:has-text("Classes taken")
    click th:has-text("Classes taken")
- say: Order them by name from A to Z and show page 2
  kind: widget
  from: /students.html
  want: {view.sort: 'name asc', view.page: '2'}
  solve: |
    click th:has-text("Name")
    click .pagination-link:has-text("2")
- say: Give Idris Bello and Lena Fischer 15 pounds of credit each
  kind: widget
  from: /students.html
  want: {'credit Idris Bello [12].pounds': '15', 'credit Lena Fischer [12].pounds': '15'}
  may: ['view\.(page|sort)']
  solve: |
    click tr:has-text("Idris") .checkbox
    click tr:has-text("Lena") .checkbox
    click text=Give credit
    fill .dialog input => 15
    click .dialog button:has-text("Give")
- say: Zara Malik has left, take her off the student list
  kind: widget
  want: {removed 1.students: 'Zara Malik'}
  may: ['view\.(page|sort)']
  solve: |
    click role=link[name="Students"]
    click .pagination-link:has-text("2")
    click tr:has-text("Zara") .checkbox
    click role=button[name="Remove"]
    click text=Yes, remove
