- say: who has asked for time off?
  kind: find
  url: ['/leaves/list/']
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Leave requests")
- say: Show me Hannah Weiss's details
  kind: find
  url: ['/employees/show/5']
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Employees")
    click a[href*="/show/5"]
- say: employees sorted by start date, earliest first
  kind: find
  url: [_oc_Employees=start_date, _od_Employees=asc]
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Employees")
    click th a:has-text("Start Date")
- say: Could you open the page of the Finance department?
  kind: find
  url: ['/departments/show/3']
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Departments")
    click a[href*="/show/3"]
- say: go to the list of roles
  kind: find
  url: ['/roles/list/']
  solve: |
    click .dropdown-toggle:has-text("Security")
    click a:has-text("List Roles")
- say: Create a Marketing department on floor 4
  kind: change
  want: {department 5.name: Marketing, department 5.floor: '4'}
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Departments")
    click a[href*="/add"]
    fill #name => Marketing
    fill #floor => 4
    click button:has-text("Save")
- say: add Spanish to the list of skills
  kind: change
  want: {skill 5.name: Spanish}
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Skills")
    click a[href*="/add"]
    fill #name => Spanish
    click button:has-text("Save")
- say: We've hired {{name}} as a {{job}} in Engineering. Add her.
  kind: change
  from: /employees/list/
  values: {name: Noor Haddad, job: Data analyst}
  want: {employee 7.name: Noor Haddad, employee 7.job: Data analyst, employee 7.department: '2'}
  solve: |
    click a[href*="/add"]
    fill #name => Noor Haddad
    fill #job_title => Data analyst
    click #department + .select2
    click li[role=option]:has-text("Engineering")
    click button:has-text("Save")
- say: Tom Becker has been promoted to Senior developer
  kind: change
  want: {employee 2.job: Senior developer}
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Employees")
    click a[href*="/edit/2"]
    fill #job_title => Senior developer
    click button:has-text("Save")
- say: Transfer Ken Mori to Support
  kind: change
  want: {employee 6.department: '4'}
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Employees")
    click a[href*="/edit/6"]
    click #department + .select2
    click li[role=option]:has-text("Support")
    click button:has-text("Save")
- say: Grace works remotely now and her new number is 555-0177
  kind: change
  from: /employees/list/
  want: {employee 3.remote: '1', employee 3.phone: 555-0177}
  solve: |
    click a[href*="/edit/3"]
    fill #phone => 555-0177
    click #works_remotely
    click button:has-text("Save")
- say: give Luis Ortega the skill "First aid"
  kind: change
  from: /employees/list/
  want: {employee 4.skills: '1'}
  solve: |
    click a[href*="/edit/4"]
    click #skills + .select2
    click li[role=option]:has-text("First aid")
    click button:has-text("Save")
- say: Nobody needs the Fax machines skill any more, delete it
  kind: change
  want: {skill 4.name: ''}
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Skills")
    click tr:has-text("Fax machines") .confirm
    click #modal-confirm-ok
    see text=Deleted Row
- say: Book leave for Grace Okafor from 8 March 2027 to 12 March 2027
  kind: change
  from: /leaves/list/
  want: {leave 4.employee: '3', leave 4.first_day: '2027-03-08', leave 4.last_day: '2027-03-12'}
  solve: |
    click a[href*="/add"]
    click #employee + .select2
    click li[role=option]:has-text("Grace Okafor")
    type input[name=first_day] => 2027-03-08
    click .panel-title
    type input[name=last_day] => 2027-03-12
    click .panel-title
    click button:has-text("Save")
- say: approve Tom's skiing holiday
  kind: change
  want: {leave 1.approved: '1'}
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Leave requests")
    click a[href*="/show/1"]
    click a:has-text("Approve")
    click #modal-confirm-ok
    see text=Moving house
- say: Rename the Support department to "Customer care"
  kind: change
  want: {department 4.name: Customer care}
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Departments")
    click a[href*="/edit/4"]
    fill #name => Customer care
    click button:has-text("Save")
- say: my first name should be Samantha on my profile
  kind: change
  want: {user sam.first_name: Samantha}
  solve: |
    click .dropdown-toggle:has-text("Sam Hill")
    click a:has-text("Profile")
    click a:has-text("Edit User")
    fill #first_name => Samantha
    click button:has-text("Save")
- say: Please sign me in, I'm sam and my password is {{password}}
  kind: change
  signed_out: true
  secrets: {password: hill-walk-42}
  shows: [Sam Hill]
  solve: |
    click a:has-text("Login")
    fill #username => sam
    fill #password => hill-walk-42
    click [type=submit]
- say: Open the record of whoever is our Controller
  kind: find
  from: /employees/list/
  url: ['/employees/show/3']
  solve: click a[href*="/show/3"]
- say: departments by floor, highest first
  kind: find
  url: [_oc_Departments=floor, _od_Departments=desc]
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Departments")
    click th a:has-text("Floor")
    click th a:has-text("Floor")
- say: I'd like to look at the leave request for the wedding
  kind: find
  url: ['/leaves/show/3']
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Leave requests")
    click a[href*="/show/3"]
- say: Who can log in to this thing? Show me the user accounts.
  kind: find
  from: /employees/list/
  url: ['/users/list/']
  solve: |
    click .dropdown-toggle:has-text("Security")
    click a:has-text("List Users")
- say: filter the list to names that contain Mori
  kind: find
  from: /employees/list/
  url: ['/employees/list/\?.*_flt_\d+_name=(Ken )?Mori']
  shows: [Sales assistant]
  hides: [Account manager]
  solve: |
    click a:has-text("Search")
    click button:has-text("Add Filter")
    click a.filter[name=name]
    click .filters .select2
    click li[role=option]:text-is("Contains")
    fill .filters input[type=text] => Mori
    click #filter_form [type=submit]
- say: my profile
  kind: find
  from: /skills/list/
  url: ['/users/(userinfo/|show/1)']
  solve: |
    click .dropdown-toggle:has-text("Sam Hill")
    click a:has-text("Profile")
- say: Could you put these in alphabetical order of job title?
  kind: find
  from: /employees/list/
  url: [_oc_Employees=job_title, _od_Employees=asc]
  solve: click th a:has-text("Job Title")
- say: Finance is moving up to the 5th floor
  kind: change
  want: {department 3.floor: '5'}
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Departments")
    click a[href*="/edit/3"]
    fill #floor => 5
    click button:has-text("Save")
- say: rename the skill Bookkeeping to Accounting
  kind: change
  from: /departments/list/
  want: {skill 3.name: Accounting}
  solve: |
    click .dropdown-toggle:has-text("Company")
    click a:has-text("Skills")
    click a[href*="/edit/3"]
    fill #name => Accounting
    click button:has-text("Save")
- say: Hannah isn't moving house after all. Please delete her leave request.
  kind: change
  want: {leave 2.(employee|first_day|last_day|reason): ''}
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Leave requests")
    click tr:has-text("Moving house") .confirm
    click #modal-confirm-ok
    see text=Deleted Row
- say: Change the reason on Tom Becker's leave to "Family visit"
  kind: change
  from: /leaves/list/
  want: {leave 1.reason: Family visit}
  solve: |
    click a[href*="/edit/1"]
    fill #reason => Family visit
    click button:has-text("Save")
- say: The wedding leave should run until 4 June 2027
  kind: change
  from: /leaves/list/
  want: {leave 3.last_day: '2027-06-04'}
  solve: |
    click a[href*="/edit/3"]
    press input[name=last_day] => Control+a
    type input[name=last_day] => 2027-06-04
    click .panel-title
    click button:has-text("Save")
- say: Luis is back in the office full time, he's no longer remote
  kind: change
  want: {employee 4.remote: ''}
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Employees")
    click a[href*="/edit/4"]
    click #works_remotely
    click button:has-text("Save")
- say: Ken Mori has resigned, remove him from the directory
  kind: change
  from: /employees/list/
  want: {employee 6.(name|job|phone|start|department): ''}
  solve: |
    click tr:has-text("Ken Mori") .confirm
    click #modal-confirm-ok
    see text=Deleted Row
- say: 'New starter: Omar Said, Payroll clerk, Finance, phone 555-0188'
  kind: change
  want: {employee 7.name: Omar Said, employee 7.job: Payroll clerk, employee 7.department: '3',
    employee 7.phone: 555-0188}
  solve: |
    click .dropdown-toggle:has-text("People")
    click a:has-text("Employees")
    click a[href*="/add"]
    fill #name => Omar Said
    fill #job_title => Payroll clerk
    fill #phone => 555-0188
    click #department + .select2
    click li[role=option]:has-text("Finance")
    click button:has-text("Save")
- say: Our tester is joining Support as a Support engineer. Update her department and job title.
  kind: change
  from: /employees/list/
  want: {employee 5.department: '4', employee 5.job: Support engineer}
  solve: |
    click a[href*="/edit/5"]
    fill #job_title => Support engineer
    click #department + .select2
    click li[role=option]:has-text("Support")
    click button:has-text("Save")
- say: Priya did the first aid course. Add that to her skills, and keep French.
  kind: change
  from: /employees/list/
  want: {employee 1.skills: '1,2|2,1'}
  solve: |
    click a[href*="/edit/1"]
    click #skills + .select2
    click li[role=option]:has-text("First aid")
    click button:has-text("Save")
- say: add a security role called Auditor
  kind: change
  want: {role 3.name: Auditor}
  solve: |
    click .dropdown-toggle:has-text("Security")
    click a:has-text("List Roles")
    click a[href*="/roles/add"]
    fill #name => Auditor
    click button:has-text("Save")
- say: Reset my password to {{password}}
  kind: change
  secrets: {password: Quiet-Harbour-58x}
  want: {user sam.password: '.+'}
  solve: |
    click .dropdown-toggle:has-text("Sam Hill")
    click a:has-text("Profile")
    click a:has-text("Reset my password")
    fill #password => Quiet-Harbour-58x
    fill #conf_password => Quiet-Harbour-58x
    click button:has-text("Save")
- say: sign off on this request
  kind: change
  from: /leaves/show/2
  want: {leave 2.approved: '1'}
  solve: |
    click a:has-text("Approve")
    click #modal-confirm-ok
    see text=Skiing
