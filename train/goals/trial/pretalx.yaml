- say: list all the talks people have sent in
  kind: find
  url: ['/conf/(submissions|reviews)/(\?.*)?$']
  shows: [Blockchain for pets, Postgres for beginners, Charts that tell]
  solve: click a.nav-link:has-text("Sessions")
- say: Open the proposal about accessible forms
  kind: find
  url: ['/submissions/FORMS1/(reviews/)?$']
  solve: |
    click a.nav-link:has-text("Sessions")
    click a:has-text("Accessible forms")
- say: I need Ben Castillo's email address, can you open his profile?
  kind: find
  url: ['/speakers/BENCAS/$']
  solve: |
    click a.nav-link:has-text("Speakers")
    click a:has-text("Ben Castillo")
- say: Show only the sessions in the Data track
  kind: find
  url: ['/(submissions|reviews)/\?.*track=2']
  shows: [Postgres for beginners, Scaling Postgres]
  hides: [Blockchain for pets, Mentoring junior]
  solve: |
    click a.nav-link:has-text("Call for Proposals")
    hover aside.sidebar
    click a.nav-link:has-text("Tracks")
    click a[href$="?track=2"]
- say: which emails are still waiting to go out?
  kind: find
  url: ['/mails/outbox/(\?.*)?$']
  solve: click a.nav-link:has-text("Mails")
- say: submission stats
  kind: find
  url: ['/submissions/statistics/$']
  solve: |
    click a.nav-link:has-text("Sessions")
    hover aside.sidebar
    click a.nav-link:has-text("Statistics")
- say: Please take me to the timetable so I can arrange the talks
  kind: find
  url: ['/orga/event/conf/schedule/(\?.*)?$']
  solve: click a.nav-link:has-text("Schedule")
- say: show the change history of this proposal
  kind: find
  from: /orga/event/conf/submissions/STYLES/
  url: ['/submissions/STYLES/history/$']
  solve: click a:has-text("History")
- say: Accept the Postgres for beginners workshop
  kind: change
  want: {proposal 2.state: accepted}
  may: [mail 2\..*]
  solve: |
    click a.nav-link:has-text("Sessions")
    click tr:has-text("Postgres for beginners") summary
    click a[href*="POSTG1/accept"]
    click button:has-text("Do it")
- say: Turn down Blockchain for pets, it isn't a fit for us
  kind: change
  want: {proposal 5.state: rejected}
  may: [mail 2\..*]
  solve: |
    click a.nav-link:has-text("Sessions")
    click tr:has-text("Blockchain") summary
    click a[href*="CHAINS/reject"]
    click button:has-text("Do it")
- say: Dara says she can definitely come, so mark this talk as confirmed
  kind: change
  from: /orga/event/conf/submissions/MENTOR/
  want: {proposal 4.state: confirmed}
  solve: |
    click summary:has-text("accepted")
    click a[href*="MENTOR/confirm"]
    click button:has-text("Do it")
- say: delete the proposal called Test entry
  kind: change
  want: {proposal 9.state: deleted|}
  may: [proposal 9\..*]
  solve: |
    click a.nav-link:has-text("Sessions")
    click tr:has-text("Test entry") summary
    click a[href*="TESTTT/delete"]
    click button:has-text("Do it")
- say: Change the title of "Modern CSS layouts" to "CSS grid from scratch"
  kind: change
  want: {proposal 7.title: CSS grid from scratch}
  solve: |
    click a.nav-link:has-text("Sessions")
    click a:has-text("Modern CSS layouts")
    fill [name=title] => CSS grid from scratch
    click button:has-text("Save")
- say: Move the local meetup talk to the Community track
  kind: change
  want: {proposal 6.track: Community}
  solve: |
    click a.nav-link:has-text("Sessions")
    click a:has-text("Running a local meetup")
    click .choices:has([name=track])
    click .choices__item--choice:has-text("Community")
    click button:has-text("Save")
- say: The speaker doesn't want this session to be recorded, please set that
  kind: change
  from: /orga/event/conf/submissions/POSTG2/
  want: {proposal 3.unrecorded: '1'}
  solve: |
    click [name=do_not_record]
    click button:has-text("Save")
- say: Review the accessible forms talk with a Yes and the text {{review}}
  kind: change
  values: {review: Clear outline and a useful topic}
  want: {review of 1.text: Clear outline and a useful topic, review of 1.score: '2'}
  solve: |
    click a.nav-link:has-text("Review")
    click a:has-text("Accessible forms")
    click label:has-text("Yes")
    fill textarea[name=text] => Clear outline and a useful topic
    click button[value=save]
- say: Leave a comment on the charts proposal asking "Could this be a lightning talk?"
  kind: change
  want: {proposal 8.comments: 'Could this be a lightning talk\?'}
  solve: |
    click a.nav-link:has-text("Sessions")
    click a:has-text("Charts that tell")
    click a:has-text("Comments")
    fill textarea[name=text] => Could this be a lightning talk?
    click button:has-text("Save")
- say: update Chen Wei's bio to {{bio}}
  kind: change
  values: {bio: Chen looks after the databases of a shipping firm.}
  want: {person 4.biography: Chen looks after the databases of a shipping firm\.}
  solve: |
    click a.nav-link:has-text("Speakers")
    click a:has-text("Chen Wei")
    fill [name=biography] => Chen looks after the databases of a shipping firm.
    click button:has-text("Save")
- say: Add a room called Library with 40 seats
  kind: change
  want: {room 4.name: Library, room 4.capacity: '40'}
  solve: |
    click a.nav-link:has-text("Schedule")
    hover aside.sidebar
    click a.nav-link:has-text("Rooms")
    click a:has-text("New room")
    fill [name=name_0] => Library
    fill [name=capacity] => 40
    click button:has-text("Save")
- say: The Small Hall actually holds 100 people, can you fix that?
  kind: change
  want: {room 2.capacity: '100'}
  solve: |
    click a.nav-link:has-text("Schedule")
    hover aside.sidebar
    click a.nav-link:has-text("Rooms")
    click a:has-text("Small Hall")
    fill [name=capacity] => 100
    click button:has-text("Save")
- say: add a Security track, any colour will do
  kind: change
  want: {track 4.name: Security}
  may: [track 4.color]
  solve: |
    click a.nav-link:has-text("Call for Proposals")
    hover aside.sidebar
    click a.nav-link:has-text("Tracks")
    click a:has-text("New track")
    fill [name=color] => #cc3333
    fill [name=name_0] => Security
    click button:has-text("Save")
- say: We also want lightning talks. Add a session type "Lightning talk" that lasts 5 minutes.
  kind: change
  want: {type 3.name: Lightning talk, type 3.minutes: '5'}
  solve: |
    click a.nav-link:has-text("Call for Proposals")
    hover aside.sidebar
    click a.nav-link:has-text("Session types")
    click a:has-text("New type")
    fill [name=name_0] => Lightning talk
    fill [name=default_duration] => 5
    click button:has-text("Save")
- say: Extend the submission deadline to 15 March 2030
  kind: change
  want: {cfp.deadline: '2030-03-15 .*'}
  solve: |
    click a.nav-link:has-text("Call for Proposals")
    fill [name=deadline] => 2030-03-15T23:00
    click button:has-text("Save")
- say: send the email to Dara that's sitting in the outbox
  kind: change
  want: {mail 1.state: sent}
  solve: |
    click a.nav-link:has-text("Mails")
    click td a:has-text("Your proposal")
    click button:has-text("Save and send")
- say: Invite marco@example.org to our organising team
  kind: change
  want: {invite 1.email: marco@example\.org}
  may: [mail 2\..*]
  solve: |
    click a.nav-link:has-text("Settings")
    hover aside.sidebar
    click a.nav-link:has-text("Teams")
    click a:has-text("Team Harbour Tech")
    click .choices:has([name=invite-email])
    type .choices.is-open input => marco@example.org
    press .choices.is-open input => Enter
    click button[value=invite]
