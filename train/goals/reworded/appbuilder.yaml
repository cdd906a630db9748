1:
- "Show the list of leave requests."
- "I'd like to see everyone's holiday requests"
2:
- "Open the employee record of Hannah Weiss."
- "what do we have on file for Hannah Weiss? bring up her page"
3:
- "Sort the employees by start date in ascending order."
- "Can I get the staff list ordered by when they joined, longest-serving at the top?"
4:
- "Open the Finance department's page."
- "Finance dept details"
5:
- "Show the list of roles."
- "Which security roles exist here?"
6:
- "Add a department named Marketing on floor 4."
- "new department - name: Marketing, floor: 4"
7:
- "Create a skill called Spanish."
- "\"Spanish\" is missing from the skills we can pick from, could you put it in?"
8:
- "Add an employee named {{name}} with the job title {{job}} in the Engineering department."
- "{{name}} is joining Engineering as {{job}} and needs a staff record"
9:
- "Change Tom Becker's job title to Senior developer."
- "Tom Becker's position should now read \"Senior developer\", please."
10:
- "Change Ken Mori's department to Support."
- "Ken Mori works in the Support team from now on, can you move him over?"
11:
- "Mark Grace as working remotely and set her phone number to 555-0177."
- "update Grace: phone 555-0177, remote yes"
12:
- "Add First aid to Luis Ortega's skills."
- "Luis Ortega is trained in First aid, so I'd like that skill on his record"
13:
- "Delete the Fax machines skill."
- "can we get rid of Fax machines from the skills list"
14:
- "Create a leave request for Grace Okafor from 2027-03-08 to 2027-03-12."
- "Grace Okafor wants time off, first day March 8, 2027, last day March 12, 2027. Please enter it."
15:
- "Approve Tom Becker's leave request for skiing."
- "Tom's time off to go skiing is fine by me, mark it approved"
16:
- "Change the name of the Support department to Customer care."
- "The Support department should be called Customer care from now on."
17:
- "Change the first name on my profile to Samantha."
- "I go by Samantha, could you fix the first name on my account?"
18:
- "Log in as sam with the password {{password}}."
- "login: sam, password: {{password}}"
19:
- "Open the record of Grace Okafor, the Controller."
- "I need the details page for the employee whose job is Controller"
20:
- "Sort the departments by floor in descending order."
- "Would you list the departments from the top floor down?"
21:
- "Open the leave request whose reason is the wedding."
- "somebody booked time off for a wedding, pull that request up"
22:
- "Show the list of user accounts."
- "all the users with a login, please"
23:
- "Filter the employees to those whose name contains Mori."
- "I only want to see people with \"Mori\" in their name"
24:
- "Open my user profile."
- "Where's my own account info? Take me there."
25:
- "Sort the employees by job title from A to Z."
- "order by job title, ascending"
26:
- "Set the Finance department's floor to 5."
- "Please record that Finance is now on floor 5."
27:
- "Change the name of the Bookkeeping skill to Accounting."
- "In the skills, I'd rather \"Bookkeeping\" was called \"Accounting\""
28:
- "Delete Hannah's leave request for moving house."
- "remove the time off Hannah asked for, her house move fell through"
29:
- "Set the reason of Tom Becker's leave request to Family visit."
- "Tom Becker's time off is actually for a Family visit. Can you put that as the reason?"
30:
- "Change the last day of the wedding leave request to 2027-06-04."
- "new end date for the time off for the wedding: June 4, 2027"
31:
- "Mark Luis as not working remotely."
- "Could you switch off remote working for Luis?"
32:
- "Delete the employee Ken Mori."
- "Ken Mori doesn't work here any more so his record can go"
33:
- "Add Omar Said as an employee in Finance with the job title Payroll clerk and the phone number 555-0188."
- "We just took on a Payroll clerk for Finance. He's Omar Said and his number is 555-0188, please put him in the system."
34:
- "Move Hannah Weiss, the tester, to the Support department and set her job title to Support engineer."
- "for the employee who is our tester: department Support, job title \"Support engineer\""
35:
- "Add First aid to Priya's skills while keeping French."
- "Priya should have First aid listed as a skill alongside French"
36:
- "Create a role named Auditor."
- "We need an \"Auditor\" role in the security settings."
37:
- "Change my password to {{password}}."
- "I want {{password}} as my new password"
38:
- "Approve this leave request."
- "this time off is ok with me, please mark it as approved"
