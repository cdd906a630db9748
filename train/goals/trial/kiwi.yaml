- say: Open the checkout regression test plan
  kind: find
  url: ['/plan/1/([\w-]*)$']
  solve: click a[href^="/plan/1/"]
- say: how is the Sprint 15 checkout run going? open it
  kind: find
  url: ['/runs/2/$']
  solve: click a:has-text("Sprint 15 checkout")
- say: show me the list of bugs
  kind: find
  url: ['/bugs/search/']
  solve: |
    click a:has-text("SEARCH")
    click a:has-text("Search Bugs")
- say: Find the bug about the discount being applied twice and open it
  kind: find
  url: ['/bugs/1/$']
  solve: |
    click a:has-text("SEARCH")
    click a:has-text("Search Bugs")
    click a:has-text("Discount is applied twice")
- say: Open the test case for resetting a forgotten password, I need to read its steps
  kind: find
  url: ['/case/6/$']
  solve: |
    click a[href^="/plan/3/"]
    click a:has-text("Reset a forgotten password")
- say: Go to the test plan that this run belongs to
  kind: find
  from: /runs/5/
  url: ['/plan/5/([\w-]*)$']
  solve: click a:has-text("Android release")
- say: Could you show me the chart of execution trends?
  kind: find
  url: ['/execution/trends/']
  solve: |
    click a:has-text("TELEMETRY")
    hover .dropdown-menu a:text-is("Testing")
    hover .dropdown-menu a:text-is("Execution")
    click a:has-text("Trends")
- say: who has an account here? show the users
  kind: find
  url: ['/admin/auth/user/(\?.*)?$']
  solve: |
    click a:has-text("ADMIN")
    click a:text-is("Users")
- say: Create a smoke test plan called Search smoke for Web Shop version 2.0
  kind: change
  want:
    plan 7.name: Search smoke
    plan 7.product: Web Shop
    plan 7.version: '2\.0'
    plan 7.type: Smoke
    plan 7.active: '1'
  may: [plan 7.text]
  solve: |
    click a:has-text("TESTING")
    click a:has-text("New Test Plan")
    fill #id_name => Search smoke
    select #id_product => Web Shop
    select #id_version => 2.0
    select #id_type => Smoke
    click button:text-is("Save")
- say: Write a new test case "Pay with PayPal" for the Web Shop product
  kind: change
  want: {case 11.summary: Pay with PayPal, case 11.product: Web Shop}
  may: [case 11.(text|status|priority|plans)]
  solve: |
    click a:has-text("TESTING")
    click a:has-text("New Test Case")
    fill #id_summary => Pay with PayPal
    select #id_product => Web Shop
    select #id_category => --default--
    click button:text-is("Save")
- say: report a bug {{summary}} in Mobile App 2.0, nightly build
  kind: change
  values: {summary: Keyboard covers the login button}
  want: {bug 7.summary: Keyboard covers the login button, bug 7.product: Mobile App, bug 7.status: open}
  may: [bug 7.comments]
  solve: |
    click a:has-text("TESTING")
    click a:has-text("New Bug")
    fill #id_summary => Keyboard covers the login button
    select #id_product => Mobile App
    select #id_version => 2.0
    select #id_build => nightly
    click button:text-is("Save")
- say: Start a test run of the Web Shop's Customer accounts plan on the nightly build, and call it Sprint 16 accounts
  kind: change
  want: {run 7.summary: Sprint 16 accounts, run 7.plan: '3'}
  may: [run 7.(manager|tester), run 7 case \d+\..*]
  solve: |
    click a:has-text("TESTING")
    click a:has-text("New Test Run")
    fill #id_summary => Sprint 16 accounts
    fill #id_manager => ines
    select #id_product => Web Shop
    select #id_test_plan => Customer accounts
    select #id_build => nightly
    click button:text-is("Save")
- say: Mark "Pay by gift card" as passed in this run
  kind: change
  from: /runs/2/
  want: {run 2 case 2.status: PASSED}
  solve: |
    click .list-group-item:has-text("Pay by gift card") .test-execution-checkbox
    click #toolbarActions
    hover .dropdown-menu a:has-text("Status")
    click .bulk-change-status:has-text("PASSED")
    see .list-group-item:has-text("Pay by gift card") >> text=PASSED
- say: The push notification test failed in the Android beta run, please record that
  kind: change
  want: {run 5 case 9.status: FAILED}
  may: [execution \d+.comments, run 5.finished]
  solve: |
    click a:has-text("Android beta")
    click .test-execution-checkbox
    click #toolbarActions
    hover .dropdown-menu a:has-text("Status")
    click .bulk-change-status:has-text("FAILED")
    see .list-group-item:has-text("push notification") >> text=FAILED
- say: We're done with Sprint 14 checkout, so finish that run
  kind: change
  want: {run 1.finished: 'yes'}
  solve: |
    click a:has-text("Sprint 14 checkout")
    click #stop-button
    see .stop-date:has-text("20")
- say: The blurry logo bug is fixed. Close it.
  kind: change
  want: {bug 3.status: closed}
  may: [bug 3.comments]
  solve: |
    click a:has-text("SEARCH")
    click a:has-text("Search Bugs")
    click a:has-text("Logo is blurry")
    click button[value=close]
- say: this is happening again, reopen it
  kind: change
  from: /bugs/4/
  want: {bug 4.status: open}
  may: [bug 4.comments]
  solve: click button[value=reopen]
- say: Add a comment to this bug saying {{comment}}
  kind: change
  from: /bugs/5/
  values: {comment: It only happens on tablets}
  want: {bug 5.comments: It only happens on tablets}
  solve: |
    click .CodeMirror
    type .CodeMirror-focused textarea => It only happens on tablets
    click button[value=comment]
- say: Give the bug about the reset email to greta
  kind: change
  want: {bug 2.assignee: greta}
  may: [bug 2.comments]
  solve: |
    click a:has-text("SEARCH")
    click a:has-text("Search Bugs")
    click a:has-text("Reset email never")
    click .navbar a:has(.fa-cogs)
    click a:text-is("Edit")
    fill #id_assignee => greta
    click button:text-is("Save")
- say: bump the Pay by credit card test case up to P1
  kind: change
  want: {case 1.priority: P1}
  solve: |
    click a[href^="/plan/1/"]
    click a:has-text("Pay by credit card")
    click .navbar a:has(.fa-cogs)
    click a:text-is("Edit")
    select #id_priority => P1
    click button:text-is("Save")
- say: I've reviewed this test case, set it to confirmed
  kind: change
  from: /case/7/
  want: {case 7.status: CONFIRMED}
  solve: |
    click .navbar a:has(.fa-cogs)
    click a:text-is("Edit")
    select #id_status => CONFIRMED
    click button:text-is("Save")
- say: tag this case with payments
  kind: change
  from: /case/2/
  want: {case 2.tags: payments}
  solve: |
    fill #id_tags => payments
    click #add-tag
    see td:text-is("payments")
- say: Please rename the "iOS release" plan to "iPhone and iPad release"
  kind: change
  want: {plan 6.name: iPhone and iPad release}
  solve: |
    click a[href^="/plan/6/"]
    click .navbar a:has(.fa-cogs)
    click a:text-is("Edit")
    fill #id_name => iPhone and iPad release
    click button:text-is("Save")
- say: Nobody uses the Legacy catalogue plan any more. Make it inactive.
  kind: change
  want: {plan 4.active: '0'}
  solve: |
    click a[href^="/plan/4/"]
    click .navbar a:has(.fa-cogs)
    click a:text-is("Edit")
    click .bootstrap-switch:has([name=is_active])
    click button:text-is("Save")
- say: delete the Order by fax test case
  kind: change
  want: {case 8.summary: ''}
  may: [case 8\..*]
  solve: |
    click a[href^="/plan/4/"]
    click a:has-text("Order by fax")
    click .navbar a:has(.fa-cogs)
    click .navbar a:text-is("Delete")
    click input[type=submit]
