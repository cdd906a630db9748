- say: who have we got in San Jose? filter on that location
  kind: widget
  want: {view.city: San Jose}
  solve: |
    click #city + .select2
    click .select2-results__option:has-text("San Jose")
- say: Candidates with Python or Rust skills
  kind: widget
  want: {view.skills: 'Python,Rust'}
  solve: |
    click #skills + .select2
    click .select2-results__option:has-text("Python")
    click #skills + .select2 input
    click .select2-results__option:has-text("Rust")
- say: I need people with 3 to 12 years of experience
  kind: widget
  want: {view.least: '3', view.most: '12'}
  solve: |
    press .noUi-handle-lower => ArrowRight ArrowRight ArrowRight
    press .noUi-handle-upper => ArrowLeft ArrowLeft ArrowLeft
- say: Put the most recent applications at the top
  kind: widget
  want: {view.sort: 4 desc}
  solve: |
    click th:has-text("Applied")
    see th.dt-ordering-asc:has-text("Applied")
    click th:has-text("Applied")
    see th.dt-ordering-desc
- say: 25 rows per page
  kind: widget
  want: {view.rows: '25'}
  solve: select .dt-length select => 25
- say: Search the table for "Tanaka"
  kind: widget
  want: {view.search: Tanaka}
  solve: |
    fill .dt-search input => Tanaka
    see text=filtered from
- say: shortlist Ben Schultz
  kind: change
  want: {moved 1.name: Ben Schultz, moved 1.stage: Shortlisted}
  may: [view.search]
  solve: |
    click tr:has-text("Ben Schultz") button
    click .dropdown-item:has-text("Shortlisted")
- say: Set up an interview with Amara Walsh on January 19th, 2027
  kind: widget
  want: {interview 1.candidate: Amara Walsh, interview 1.day: '2027-01-19'}
  solve: |
    click a:has-text("Schedule interview")
    click .ts-control
    click .option:has-text("Amara Walsh")
    click #day
    click [aria-label="January 19, 2027"]
    click .btn-primary
- say: phone interview, Chloe Tanaka, 11 Feb 2027 at 3pm
  kind: widget
  from: /interview.html
  want:
    interview 1.candidate: Chloe Tanaka
    interview 1.day: '2027-02-11'
    interview 1.start: '15:00'
    interview 1.format: phone
  solve: |
    click .ts-control
    click .option:has-text("Chloe")
    click #day
    click .flatpickr-next-month
    click [aria-label="February 11, 2027"]
    click label[for=phone]
    click #start
    fill .flatpickr-hour => 15
    press .flatpickr-hour => Enter
    click h1
    click .btn-primary
- say: '{{name}} is coming to the office on {{day}}, please schedule that as an on-site interview'
  kind: change
  from: /interview.html
  values: {name: Dmitri Walsh, day: 26 January 2027}
  want: {interview 1.candidate: Dmitri Walsh, interview 1.day: '2027-01-26', interview 1.format: onsite}
  solve: |
    click .ts-control
    click .option:has-text("Dmitri")
    click #day
    click [aria-label="January 26, 2027"]
    click label[for=onsite]
    click .btn-primary
- say: We no longer offer parking, drop it from the benefits in the job ad
  kind: widget
  from: /posting.html
  want: {posting.perks: 'dental,gym'}
  solve: |
    click .item[data-value=parking] .remove
    click h1
    click .btn-primary
- say: Retitle the job posting to Senior Platform Engineer
  kind: change
  want: {posting.title: Senior Platform Engineer}
  solve: |
    click a:has-text("Job posting")
    fill #title => Senior Platform Engineer
    click .btn-primary
- say: The role is part-time now and pays $72,000 a year.
  kind: change
  from: /posting.html
  want: {posting.contract: Part-time, posting.salary: '72000'}
  solve: |
    click text=Contract and pay
    select #contract => Part-time
    fill #salary => 72000
    click .btn-primary
- say: take this job off the careers site
  kind: change
  from: /posting.html
  want: {posting.listed: 'false'}
  solve: |
    click text=Visibility
    click #listed
    click .btn-primary
- say: Add 'childcare' as a benefit
  kind: change
  from: /posting.html
  want: {posting.perks: 'childcare,dental,gym,parking'}
  solve: |
    type .ts-control input => childcare
    click h1
    click .btn-primary
