- say: Open the review request about exporting invoices as CSV
  kind: find
  url: ['/r/6/$']
  solve: click a:has-text("Export invoices as CSV")
- say: Show all review requests
  kind: find
  url: ['/r/(\?.*)?$']
  solve: click a:text-is("All Review Requests")
- say: What's waiting for me personally to review, not just for my groups?
  kind: find
  url: ['/dashboard/\?.*view=to-me']
  solve: click text="To Me"
- say: show my starred review requests
  kind: find
  url: ['/dashboard/\?.*view=starred']
  solve: click a[href$="view=starred"]
- say: Which of the changes I posted are still open?
  kind: find
  url: ['/dashboard/\?.*view=outgoing|/users/maya/\?.*show-closed=0']
  solve: click a[href$="view=outgoing"]
- say: Go to the security group's review requests
  kind: find
  url: ['/groups/security/(\?.*)?$|/dashboard/\?.*group=security']
  solve: |
    click a:text-is("Groups")
    click a[href="/groups/security/"]
- say: Open Thomas Keller's profile page
  kind: find
  url: ['/users/thomas/(\?.*)?$']
  solve: |
    click a:text-is("Users")
    click a[href="/users/thomas/"]
- say: Somebody is making the Android app work without a network. Find that change for me.
  kind: find
  url: ['/r/10/$']
  solve: |
    click a:text-is("All Review Requests")
    click a:has-text("Offline mode")
- say: what else has the author of this change posted?
  kind: find
  from: /r/5/
  url: ['/users/tomas/(\?.*)?$']
  solve: 'click #field_submitter a'
- say: Show the reviews that this person has written
  kind: find
  from: /users/priya/
  url: ['/users/priya/reviews/']
  solve: click a[href="/users/priya/reviews/"]
- say: Open the page of the group that is reviewing this
  kind: find
  from: /r/8/
  url: ['/groups/frontend/(\?.*)?$']
  solve: 'click #field_target_groups a'
- say: Open my PostgreSQL driver upgrade, it was already merged
  kind: find
  url: ['/r/11/$']
  solve: |
    click a[href$="view=mine"]
    click a:has-text("PostgreSQL")
- say: Go to my account preferences
  kind: find
  url: ['/account/preferences/$']
  solve: |
    hover #accountnav >> text=maya
    click #action-my-account
- say: Where is the outgoing mail server configured? Take me there.
  kind: find
  url: ['/admin/settings/email/$']
  solve: |
    hover #accountnav >> text=maya
    click #action-admin
    click a[href="/admin/settings/email/"]
- say: List the default reviewers
  kind: find
  from: /admin/
  url: ['/admin/db/reviews/defaultreviewer/(\?.*)?$']
  solve: click a[href="/admin/db/reviews/defaultreviewer/"]
- say: I have a change to put up for review, open the page for that
  kind: find
  url: ['/r/new/$']
  solve: click a:text-is("New Review Request")
- say: Change the summary of this review request to {{summary}} and publish it
  kind: change
  from: /r/3/
  values: {summary: Rewrite the setup guide for Linux}
  want: {request 3.summary: Rewrite the setup guide for Linux}
  solve: |
    click #field_summary ~ .rb-c-inline-editor-edit-icon
    fill input:focus => Rewrite the setup guide for Linux
    press input:focus => End Enter
    click #unified-banner button:has-text("Publish")
    see .changedesc
- say: Set the branch of "Add rate limiting to the search endpoint" to release-4.2 and publish the change
  kind: change
  want: {request 2.branch: 'release-4\.2'}
  solve: |
    click a:has-text("search endpoint")
    click #field_branch ~ .rb-c-inline-editor-edit-icon
    fill input:focus => release-4.2
    press input:focus => End Enter
    click #unified-banner button:has-text("Publish")
    see .changedesc
- say: This fixes bug 4417. Note that in its bugs field and publish.
  kind: change
  from: /r/1/
  want: {request 1.bugs: '4417'}
  solve: |
    click #field_bugs_closed ~ .rb-c-inline-editor-edit-icon
    fill input:focus => 4417
    press input:focus => End Enter
    click #unified-banner button:has-text("Publish")
    see .changedesc
- say: I'd like owen to look at my installation guide rewrite as well as lena, so add him as a reviewer
  kind: change
  want: {request 3.people: 'lena,owen'}
  solve: |
    click a:has-text("installation guide")
    click #field_target_people ~ .rb-c-inline-editor-edit-icon
    fill input:focus => lena, owen
    press input:focus => End Enter
    click #unified-banner button:has-text("Publish")
    see .changedesc
- say: Ship it!
  kind: change
  from: /r/7/
  want: {review 5.request: '7', review 5.ship_it: '1', review 5.public: '1'}
  may: [review 5.text]
  solve: |
    hover #action-review-menu
    click #action-ship-it
    see .review .ship-it-label, .review .box-status.ship-it
- say: Tomas's invoice rounding fix looks good to me, approve it
  kind: change
  want: {review 5.request: '5', review 5.ship_it: '1', review 5.public: '1'}
  may: [review 5.text]
  solve: |
    click a:has-text("Fix rounding")
    hover #action-review-menu
    click #action-ship-it
    see .review .ship-it-label, .review .box-status.ship-it
- say: Publish a review of this that says {{comment}}
  kind: change
  from: /r/6/
  values: {comment: Please add a header row}
  want: {review 5.request: '6', review 5.text: Please add a header row, review 5.public: '1'}
  may: [issue 3.status]
  solve: |
    hover #action-review-menu
    click #action-add-general-comment
    click .CodeMirror
    type .CodeMirror :focus => Please add a header row
    click input[value=Save], button:text-is("Save")
    click #unified-banner button:has-text("Publish")
    see .review >> text=Please add a header row
- say: Mark the open issue on this review request as fixed
  kind: change
  from: /r/1/
  want: {issue 1.status: R}
  solve: |
    click input[value=Fixed]
    see text=The issue has been resolved
- say: I'm not going to rename that variable Tomas complained about on the search rate limiting change. Drop the issue.
  kind: change
  want: {issue 2.status: D}
  solve: |
    click a:has-text("search endpoint")
    click input[value=Drop]
    see text=The issue has been dropped
- say: Close "Rewrite the installation guide" as completed
  kind: change
  want: {request 3.status: S}
  solve: |
    click a:has-text("installation guide")
    hover #action-close-menu
    click #action-close-completed
    see input[value="Reopen for Review"]
- say: The GraphQL experiment went nowhere. Close it as abandoned, but don't delete it.
  kind: change
  want: {request 4.status: D}
  solve: |
    click a:has-text("GraphQL")
    hover #action-close-menu
    click #action-close-discarded
    see input[value="Reopen for Review"]
- say: this got reverted, so put it back up for review
  kind: change
  from: /r/11/
  want: {request 11.status: P}
  solve: |
    click input[value="Reopen for Review"]
    see #action-close-menu
- say: Star the review request about rotating the session signing keys
  kind: change
  want: {request 7.starred: 'yes'}
  solve: |
    click a:has-text("Rotate the session")
    click #action-star-review-request .star
    see .rb-icon-star-on
- say: Take the German translation out of my favourites
  kind: change
  want: {request 9.starred: ''}
  solve: |
    click a:has-text("German")
    click #action-star-review-request .star
    see .rb-icon-star-off
- say: Archive this review request
  kind: change
  from: /r/6/
  want: {request 6.hidden: A}
  solve: |
    hover #action-archive-menu
    click #action-archive
    see .rb-icon-archive-on
- say: Change my last name to Lund-Berg
  kind: change
  want: {user 1.last_name: Lund-Berg}
  solve: |
    hover #accountnav >> text=maya
    click #action-my-account
    fill #id_last_name => Lund-Berg
    click input[value="Save Profile"]
- say: My email address has changed, it's {{email}} now
  kind: change
  values: {email: maya.lund@example.com}
  want: {user 1.email: 'maya\.lund@example\.com'}
  solve: |
    hover #accountnav >> text=maya
    click #action-my-account
    fill #id_email => maya.lund@example.com
    click input[value="Save Profile"]
- say: Set my time zone to Europe/Stockholm
  kind: change
  want: {user 1.timezone: Europe/Stockholm}
  solve: |
    hover #accountnav >> text=maya
    click #action-my-account
    click a[href="#settings"]
    select #id_timezone => Europe/Stockholm
    click input[value=Save]
- say: Can you stop it from emailing me about things I did myself?
  kind: change
  want: {user 1.should_send_own_updates: '0'}
  solve: |
    hover #accountnav >> text=maya
    click #action-my-account
    click a[href="#settings"]
    click #id_should_send_own_updates
    click input[value=Save]
- say: Join the frontend review group
  kind: change
  want: {group 2.members: 'lena,maya,owen'}
  solve: |
    hover #accountnav >> text=maya
    click #action-my-account
    click a[href="#groups"]
    click li:has(a[href="/groups/frontend/"]) >> text="Join"
    see li:has(a[href="/groups/frontend/"]) >> text="Leave"
- say: Create a review group named qa with the display name Quality Assurance
  kind: change
  want: {group 7.name: qa, group 7.display_name: Quality Assurance, group 7.visible: '1', group 7.invite_only: '0'}
  may: [group 7.(email_list_only|is_default_group)]
  solve: |
    hover #accountnav >> text=maya
    click #action-admin
    click a[href="/admin/db/reviews/group/"]
    click a:has-text("Add New Review Group")
    fill #id_name => qa
    fill #id_display_name => Quality Assurance
    click input[name=_save]
- say: People shouldn't be able to join the security group on their own, only by invitation
  kind: change
  want: {group 3.invite_only: '1'}
  solve: |
    hover #accountnav >> text=maya
    click #action-admin
    click a[href="/admin/db/reviews/group/"]
    click a:text-is("security")
    click #id_invite_only
    click input[name=_save]
- say: Change this group's mailing list to {{address}}
  kind: change
  from: /admin/db/reviews/group/4/change/
  values: {address: writers@example.org}
  want: {group 4.mailing_list: 'writers@example\.org'}
  solve: |
    fill #id_mailing_list => writers@example.org
    click input[name=_save]
- say: Delete the mobile-legacy review group
  kind: change
  from: /admin/
  want: {group 6.name: ''}
  may: ['group 6\..*']
  solve: |
    click a[href="/admin/db/reviews/group/"]
    click a:text-is("mobile-legacy")
    click a[href$="/6/delete/"]
    click #content form [type=submit]
- say: Owen Gallagher has left the company. Disable his account without deleting it.
  kind: change
  want: {user 5.active: '0'}
  solve: |
    hover #accountnav >> text=maya
    click #action-admin
    click a[href="/admin/db/auth/user/"]
    click a:text-is("owen")
    click #id_is_active
    click input[name=_save]
- say: Give priya staff status
  kind: change
  from: /admin/
  want: {user 4.staff: '1'}
  solve: |
    click a[href="/admin/db/auth/user/"]
    click a:text-is("priya")
    click #id_is_staff
    click input[name=_save]
- say: Rename the default reviewer "Stylesheets" to "CSS files"
  kind: change
  want: {default 1.name: CSS files}
  solve: |
    hover #accountnav >> text=maya
    click #action-admin
    click a[href="/admin/db/reviews/defaultreviewer/"]
    click a:text-is("Stylesheets")
    fill #id_name => CSS files
    click input[name=_save]
- say: Set the maximum diff size to 5000000 bytes
  kind: change
  from: /admin/
  want: {setting diffviewer_max_diff_size.value: '5e\+06|5000000'}
  may: [setting (code_safety_checkers|diffviewer_include_space_patterns).value]
  solve: |
    click a[href="/admin/settings/diffs/"]
    fill #id_diffviewer_max_diff_size => 5000000
    click input[name=_save]
- say: Strangers keep signing themselves up. Don't let anyone create their own account any more.
  kind: change
  want: {setting auth_enable_registration.value: ''}
  may: [setting (automatic_api|client)_token_expiration.value]
  solve: |
    hover #accountnav >> text=maya
    click #action-admin
    click a[href="/admin/settings/authentication/"]
    click input[name$=auth_enable_registration]
    click input[name=_save]
