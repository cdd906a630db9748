- say: show only the delayed shipments
  kind: widget
  want: {view.status: Delayed}
  solve: |
    click .el-select
    click role=option[name="Delayed"]
- say: Filter the status by Delivered and Returned
  kind: widget
  want: {view.status: 'Delivered,Returned'}
  solve: |
    click .el-select
    click role=option[name="Delivered"]
    click role=option[name="Returned"]
- say: What did we ship between 3 November and 20 November 2026?
  kind: widget
  want: {view.dates: '2026-11-03,2026-11-20'}
  solve: |
    click [placeholder="Start date"]
    fill [placeholder="Start date"] => 2026-11-03
    fill [placeholder="End date"] => 2026-11-20
    press [placeholder="End date"] => Enter
- say: Set the destination to Leipzig, Germany
  kind: widget
  want: {view.city: Leipzig}
  solve: |
    click .el-cascader
    click .el-cascader-node:has-text("Germany")
    click .el-cascader-node:has-text("Leipzig")
- say: drag the maximum weight down to 75 kg
  kind: widget
  want: {view.weight: '75'}
  solve: press .el-slider__button-wrapper => ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft
- say: Sort the table by weight, heaviest first
  kind: widget
  want: {view.sort: weight descending}
  solve: click th:has-text("Weight") .descending
- say: go to page 3
  kind: widget
  want: {view.page: '3'}
  solve: click .el-pager >> text="3"
- say: Can you show 50 rows per page?
  kind: widget
  want: {view.size: '50'}
  solve: |
    click .el-pagination .el-select
    click role=option[name="50/page"]
- say: Request a pickup for Northwind Cycles on 9 April 2027
  kind: widget
  want: {pickup 1.customer: Northwind Cycles, pickup 1.date: '2027-04-09'}
  solve: |
    click "New pickup"
    click .el-select
    click role=option[name="Northwind Cycles"]
    fill [placeholder="Pick a day"] => 2027-04-09
    click h1
    click "Submit request"
- say: Alder Books has 6 parcels to be collected on February 15, 2027, ready from 2pm. Put the request in.
  kind: widget
  from: /pickup.html
  want: {pickup 1.customer: Alder Books, pickup 1.date: '2027-02-15', pickup 1.time: '14:00', pickup 1.parcels: '6'}
  solve: |
    click .el-select
    click role=option[name="Alder Books"]
    fill [placeholder="Pick a day"] => 2027-02-15
    click h1
    click .el-select >> nth=1
    click role=option[name="14:00"]
    fill role=spinbutton => 6
    click "Submit request"
- say: 'Submit a pickup: customer Pemberton Glass, date 2027-03-22, fragile, note for the driver "Use the side gate"'
  kind: change
  from: /pickup.html
  want:
    pickup 1.customer: Pemberton Glass
    pickup 1.date: '2027-03-22'
    pickup 1.handling: Fragile
    pickup 1.note: Use the side gate
  solve: |
    click .el-select
    click role=option[name="Pemberton Glass"]
    fill [placeholder="Pick a day"] => 2027-03-22
    click h1
    click "Fragile"
    fill textarea => Use the side gate
    click "Submit request"
- say: Rename the depot to Riverside Hub in the settings
  kind: change
  want: {settings.name: Riverside Hub}
  solve: |
    click "Settings"
    fill .el-input input => Riverside Hub
    click "Save"
- say: enable weekend deliveries and save
  kind: widget
  from: /settings.html
  want: {settings.weekends: 'true'}
  solve: |
    click .el-switch
    click "Save"
- say: Change our units to imperial
  kind: widget
  want: {settings.units: Imperial}
  solve: |
    click "Settings"
    click "Imperial"
    click "Save"
- say: Put the driver Carmen on duty and save the settings
  kind: widget
  from: /settings.html
  want: {settings.duty: 'Anika,Carmen'}
  solve: |
    click "Drivers"
    click "Carmen"
    click .el-transfer__button >> nth=1
    click "Save"
