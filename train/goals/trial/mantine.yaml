- say: What did Legal and Sales spend?
  kind: widget
  want:
    view.teams: 'Legal,Sales'
  solve: |
    click .mantine-MultiSelect-input
    click role=option[name="Legal"]
    click role=option[name="Sales"]
- say: report for March 2027
  kind: widget
  want:
    view.month: '2027-03-01'
  solve: |
    click text=Pick month
    click button:text-is("Mar")
- say: I'd rather see a pie chart
  kind: widget
  want:
    view.chart: 'Pie'
  solve: |
    click text=Pie
- say: Show the declined claims as a table
  kind: widget
  want:
    view.chart: 'Table'
    view.status: 'Declined'
  solve: |
    click text=Table
    click text=Declined
- say: ignore anything under $150
  kind: widget
  want:
    view.least: '150'
  solve: |
    press role=slider => ArrowRight ArrowRight ArrowRight
- say: figures without tax, please
  kind: widget
  want:
    view.tax: 'false'
  solve: |
    click role=switch
- say: pending claims from the Design team
  kind: widget
  want:
    view.teams: 'Design'
    view.status: 'Pending'
  solve: |
    click text="Pending"
    click .mantine-MultiSelect-input
    click role=option[name="Design"]
- say: Claim $64 at Hotel Astra, the receipt is dated Jan 12 2027
  kind: widget
  from: /claim.html
  want:
    claim 1.merchant: 'Hotel Astra'
    claim 1.amount: '64'
    claim 1.day: '2027-01-12'
  solve: |
    fill .mantine-TextInput-input => Hotel Astra
    fill .mantine-NumberInput-input => 64
    click text=Pick date
    click [aria-label="12 January 2027"]
    click button[type=submit]
- say: File 48 dollars at Noodle Bar with Sam as an attendee
  kind: widget
  from: /claim.html
  want:
    claim 1.merchant: 'Noodle Bar'
    claim 1.amount: '48'
    claim 1.guests: 'Sam'
  solve: |
    fill .mantine-TextInput-input => Noodle Bar
    fill .mantine-NumberInput-input => 48
    fill .mantine-TagsInput-inputField => Sam
    click h2
    click button[type=submit]
- say: File a claim for $23 from City Cabs
  kind: change
  want:
    claim 1.merchant: 'City Cabs'
    claim 1.amount: '23'
  solve: |
    click text=New claim
    fill .mantine-TextInput-input => City Cabs
    fill .mantine-NumberInput-input => 23
    click button[type=submit]
- say: I paid Figma 15 dollars, expense it under software
  kind: change
  from: /claim.html
  want:
    claim 1.merchant: 'Figma'
    claim 1.amount: '15'
    claim 1.category: 'Software'
  solve: |
    fill .mantine-TextInput-input => Figma
    fill .mantine-NumberInput-input => 15
    click .mantine-Select-input
    click role=option[name="Software"]
    click button[type=submit]
- say: Submit an expense of {{sum}} for {{shop}}
  kind: change
  from: /claim.html
  values: {sum: '19.95', shop: Paper Plus}
  want:
    claim 1.merchant: 'Paper Plus'
    claim 1.amount: '19.95'
  solve: |
    fill .mantine-TextInput-input => Paper Plus
    fill .mantine-NumberInput-input => 19.95
    click button[type=submit]
- say: Claim 310 for "Rail Europe" and bill it to the client
  kind: change
  from: /claim.html
  want:
    claim 1.merchant: 'Rail Europe'
    claim 1.amount: '310'
    claim 1.billable: 'true'
  solve: |
    fill .mantine-TextInput-input => Rail Europe
    fill .mantine-NumberInput-input => 310
    click text=Billable
    click button[type=submit]
- say: 'merchant: Cafe Nord, amount: 12.75, category: meals'
  kind: change
  from: /claim.html
  want:
    claim 1.merchant: 'Cafe Nord'
    claim 1.amount: '12.75'
    claim 1.category: 'Meals'
  solve: |
    fill .mantine-TextInput-input => Cafe Nord
    fill .mantine-NumberInput-input => 12.75
    click .mantine-Select-input
    click role=option[name="Meals"]
    click button[type=submit]
- say: Can you get me reimbursed for the $89 I spent at Office Depot?
  kind: change
  want:
    claim 1.merchant: 'Office Depot'
    claim 1.amount: '89'
  solve: |
    click text=New claim
    fill .mantine-TextInput-input => Office Depot
    fill .mantine-NumberInput-input => 89
    click button[type=submit]
