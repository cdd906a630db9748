- say: show me beginner courses
  kind: widget
  want: {view.level: Beginner}
  solve: |
    click .v-select
    click .v-list-item:has-text("Beginner")
- say: Choose Pottery as the subject
  kind: widget
  want: {view.subject: Pottery}
  solve: |
    click .v-autocomplete
    click .v-list-item:has-text("Pottery")
- say: I'm only free on Tuesdays and Thursdays, filter by those days
  kind: widget
  want: {view.days: 'Thursday,Tuesday'}
  solve: |
    click .v-select:has-text("Days")
    click .v-list-item:has-text("Tuesday")
    click .v-list-item:has-text("Thursday")
- say: set the highest fee to 160
  kind: widget
  want: {view.fee: '160'}
  solve: press .v-slider-thumb => ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: Online classes only, please
  kind: widget
  want: {view.format: Online}
  solve: click .v-chip:has-text("Online")
- say: hide the courses that are already full
  kind: widget
  want: {view.hideFull: 'true'}
  solve: |
    click text=Advanced options
    click text=Hide courses
- say: switch to the grid layout
  kind: widget
  want: {view.layout: grid}
  solve: click [aria-label="Grid view"]
- say: Find advanced Italian courses
  kind: widget
  want: {view.level: Advanced, view.subject: Italian}
  solve: |
    click .v-select
    click .v-list-item:has-text("Advanced")
    click .v-autocomplete
    click .v-list-item:has-text("Italian")
- say: Book a private lesson with Ines Moreau on 18 March 2027
  kind: widget
  want: {lesson 1.tutor: Ines Moreau, lesson 1.date: '2027-03-18'}
  solve: |
    click text=Private lessons
    click .v-autocomplete
    click .v-list-item:has-text("Ines Moreau")
    click input[readonly]
    click .v-date-picker-month >> text="18"
    click button[type=submit]
- say: Three of us want 90 minutes with Hugo Lindqvist on April 6th 2027. Book it.
  kind: widget
  from: /lesson.html
  want: {lesson 1.tutor: Hugo Lindqvist, lesson 1.date: '2027-04-06', lesson 1.length: '90', lesson 1.students: '3'}
  solve: |
    click .v-autocomplete
    click .v-list-item:has-text("Hugo")
    click input[readonly]
    click .v-date-picker .mdi-chevron-right
    click [data-v-date="2027-04-06"]
    click text=90 minutes
    fill .v-number-input input => 3
    click button[type=submit]
- say: Add gardening to the interests on my profile
  kind: widget
  want: {profile.interests: 'chess,gardening,jazz'}
  solve: |
    click a:has-text("Profile")
    fill .v-combobox input[type=text] => gardening
    click h1
    click button[type=submit]
- say: remove jazz from my interests and save
  kind: widget
  from: /profile.html
  want: {profile.interests: chess}
  solve: |
    click .v-chip:has-text("jazz") .v-chip__close
    click button[type=submit]
- say: Change my display name to Joanna P
  kind: change
  want: {profile.name: Joanna P}
  solve: |
    click a:has-text("Profile")
    fill role=textbox[name="Display name"] => Joanna P
    click button[type=submit]
- say: my new postcode is {{postcode}}, update my profile
  kind: change
  values: {postcode: YO1 7HH}
  want: {profile.postcode: YO1 7HH}
  solve: |
    click a:has-text("Profile")
    fill role=textbox[name="Postcode"] => YO1 7HH
    click button[type=submit]
- say: I don't want my classmates to see my profile
  kind: change
  from: /profile.html
  want: {profile.visible: 'false'}
  solve: |
    click .v-tab:has-text("Privacy")
    click text=Show my profile
    click button[type=submit]
- say: Book a lesson with tutor {{tutor}} on {{date}} with the message "I am a complete beginner"
  kind: change
  from: /lesson.html
  values: {tutor: Clara Voss, date: '2027-03-10'}
  want: {lesson 1.tutor: Clara Voss, lesson 1.date: '2027-03-10', lesson 1.message: I am a complete beginner}
  solve: |
    click .v-autocomplete
    click .v-list-item:has-text("Clara Voss")
    click input[readonly]
    click .v-date-picker-month >> text="10"
    fill textarea => I am a complete beginner
    click button[type=submit]
