- say: only Maersk and Cargolux shipments
  kind: widget
  want: {view.carriers: 'Cargolux,Maersk'}
  solve: |
    click .ant-select
    click .ant-select-item:has-text("Maersk")
    click .ant-select-item:has-text("Cargolux")
- say: What went out between 10 and 24 January 2027?
  kind: widget
  want: {view.from: '2027-01-10', view.to: '2027-01-24'}
  solve: |
    click [placeholder="Start date"]
    fill [placeholder="Start date"] => 2027-01-10
    press [placeholder="Start date"] => Enter
    fill [placeholder="End date"] => 2027-01-24
    press [placeholder="End date"] => Enter
- say: sort the shipments by weight, heaviest first
  kind: widget
  want: {view.sort: weight descend}
  solve: |
    click th:has-text("Weight")
    click th:has-text("Weight")
- say: I'd like to see just the ones that are stuck at customs
  kind: widget
  want: {view.status: Held at customs}
  solve: |
    click .ant-table-filter-trigger
    click .ant-dropdown-menu-item:has-text("Held")
    click button:has-text("OK")
- say: Show weights in pounds and go to page 3
  kind: widget
  want: {view.unit: lb, view.page: '3'}
  solve: |
    click .ant-segmented-item:has-text("lb")
    click .ant-pagination-item-3
- say: Delete shipment NF-2045
  kind: change
  want: {deleted 1.shipment: NF-2045}
  solve: |
    click tr:has-text("NF-2045") a
    click button:has-text("OK")
- say: Request a pickup at the Hamburg depot on Feb 9, 2027
  kind: widget
  want: {pickup 1.depot: Hamburg, pickup 1.date: '2027-02-09'}
  solve: |
    click text=Request a pickup
    click .ant-cascader
    click .ant-cascader-menu-item:has-text("Germany")
    click .ant-cascader-menu-item:has-text("Hamburg")
    fill #pickup_date => 2027-02-09
    click h3
    click button[type=submit]
    see text=Pickup requested
- say: We have six pallets in Venlo (Netherlands) to be collected on 15 March 2027, express please
  kind: widget
  from: /pickup.html
  want: {pickup 1.depot: Venlo, pickup 1.date: '2027-03-15', pickup 1.pallets: '6', pickup 1.service: Express}
  solve: |
    click .ant-cascader
    click .ant-cascader-menu-item:has-text("Netherlands")
    click .ant-cascader-menu-item:has-text("Venlo")
    fill #pickup_date => 2027-03-15
    fill #pickup_pallets => 6
    click text=Express
    click button[type=submit]
    see text=Pickup requested
- say: book a collection from Spain / Vigo for {{day}}, ready from 2:30 pm
  kind: change
  from: /pickup.html
  values: {day: '2027-01-28'}
  want: {pickup 1.depot: Vigo, pickup 1.date: '2027-01-28', pickup 1.time: '14:30'}
  solve: |
    click .ant-cascader
    click .ant-cascader-menu-item:has-text("Spain")
    click .ant-cascader-menu-item:has-text("Vigo")
    fill #pickup_date => 2027-01-28
    click h3
    click #pickup_time
    fill #pickup_time => 14:30
    click button:has-text("OK")
    click button[type=submit]
    see text=Pickup requested
- say: Our cost centre should be Fleet, under Operations
  kind: widget
  from: /account.html
  want: {company.centre: Fleet}
  solve: |
    click .ant-tree-select
    click .ant-select-tree-treenode:has-text("Operations") .ant-select-tree-switcher
    click .ant-select-tree-title:has-text("Fleet")
    click button[type=submit]
    see text=Saved
- say: warn me when a shipment is 20 hours late
  kind: widget
  from: /account.html
  want: {alerts.delay: '20'}
  solve: |
    click role=tab[name="Alerts"]
    press role=slider => ArrowRight ArrowRight ArrowRight ArrowRight
- say: Update the VAT number on our account to DE294776378
  kind: change
  want: {company.vat: DE294776378}
  solve: |
    click a:has-text("Account")
    fill #company_vat => DE294776378
    click button[type=submit]
    see text=Saved
- say: We're now called "Brandt & Sons Ltd" and want to be invoiced in GBP.
  kind: change
  from: /account.html
  want: {company.name: Brandt & Sons Ltd, company.currency: GBP}
  solve: |
    fill #company_name => Brandt & Sons Ltd
    click .ant-select:has(#company_currency)
    click .ant-select-item:has-text("GBP")
    click button[type=submit]
    see text=Saved
- say: stop sending me the weekly summary
  kind: change
  from: /account.html
  want: {alerts.digest: 'false'}
  solve: |
    click role=tab[name="Alerts"]
    click #alerts_digest
- say: add paint to our usual goods
  kind: change
  from: /account.html
  want: {company.goods: 'paint,tools'}
  solve: |
    type #company_goods => paint
    click h3
    click button[type=submit]
    see text=Saved
