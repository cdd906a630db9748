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
