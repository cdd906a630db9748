- say: show me all the orders for the jazz festival
  kind: find
  url: ['/jazz/orders/(\?.*)?$']
  shows: [A7K3M, B8L4N, F7Q3S]
  solve: 'click #side-menu a:has-text("Orders")'
- say: Fatima Aziz is on the phone, can you bring up her booking?
  kind: find
  url: ['/orders/D3N8Q/$']
  solve: |
    click #side-menu a:has-text("Orders")
    click a:has-text("D3N8Q")
- say: Which orders haven't been paid yet? List only those.
  kind: find
  url: ['/orders/\?']
  shows: [B8L4N, D3N8Q, E4P9R]
  hides: [A7K3M, C9M7P]
  solve: |
    click #side-menu a:has-text("Orders")
    select [name=status] => Pending
    click button:has-text("Filter")
- say: open order C9M7P
  kind: find
  url: ['/orders/C9M7P/$']
  solve: |
    click #side-menu a:has-text("Orders")
    click a:has-text("C9M7P")
- say: I'd like to see our discount codes
  kind: find
  url: ['/jazz/vouchers/(\?.*)?$']
  solve: 'click #side-menu a:has-text("Vouchers")'
- say: Open the guest list for the front door
  kind: find
  url: ['/checkinlists/1/(\?.*)?$']
  solve: |
    click #side-menu a:has-text("Check-in")
    click td a:has-text("Front door")
- say: waiting list
  kind: find
  url: ['/jazz/waitinglist/']
  solve: |
    click #side-menu a:has-text("Orders")
    click #side-menu a:has-text("Waiting list")
- say: Switch to the Comedy Night dashboard
  kind: find
  url: ['/control/event/arts/comedy/$']
  solve: |
    click a.navbar-brand
    click a[href="/control/event/arts/comedy/"]
- say: Jonas Weber's bank transfer has arrived, so mark his order as paid
  kind: change
  want: {order B8L4N.status: p}
  solve: |
    click #side-menu a:has-text("Orders")
    click a:has-text("B8L4N")
    click a:has-text("Mark as paid")
    click button:has-text("Create payment")
- say: cancel order E4P9R
  kind: change
  want: {order E4P9R.status: c}
  solve: |
    click #side-menu a:has-text("Orders")
    click a:has-text("E4P9R")
    click a:has-text("Cancel order")
    click button:has-text("Yes, cancel order")
- say: Change the email address on this order to {{email}}
  kind: change
  from: /control/event/arts/jazz/orders/A7K3M/
  values: {email: anna@berg.example}
  want: {order A7K3M.email: anna@berg\.example}
  solve: |
    click a[href$="/contact"]
    fill [name=email] => anna@berg.example
    click button:has-text("Save")
- say: Give this customer until 15 May 2030 to pay
  kind: change
  from: /control/event/arts/jazz/orders/D3N8Q/
  want: {order D3N8Q.expires: '2030-05-15'}
  solve: |
    click a:has-text("Extend payment term")
    fill [name=expires] => 2030-05-15
    press [name=expires] => Tab
    click button:has-text("Save")
- say: Put a note on Sofia Rossi's order saying "Needs step-free access"
  kind: change
  want: {order F7Q3S.comment: Needs step-free access}
  solve: |
    click #side-menu a:has-text("Orders")
    click a:has-text("F7Q3S")
    fill [name=comment] => Needs step-free access
    click button:has-text("Update comment")
- say: Anna Berg can't find her confirmation email. Please resend her the link to her order.
  kind: change
  want: {order A7K3M.resent: '1'}
  solve: |
    click #side-menu a:has-text("Orders")
    click a:has-text("A7K3M")
    click button:has-text("Resend link")
- say: check in Jonas Winter at the front door
  kind: change
  want: {order C9M7P.checkins: '1'}
  solve: |
    click #side-menu a:has-text("Check-in")
    click td a:has-text("Front door")
    click tr:has-text("Jonas Winter") [name=checkin]
    click button:has-text("Check-In selected")
    see .alert-success
- say: Raise the price of the weekend pass to 75 euros
  kind: change
  want: {product 3.price: '75'}
  solve: |
    click #side-menu a:has-text("Products")
    click td a:has-text("Weekend pass")
    click .nav-tabs a:has-text("Price")
    fill [name=default_price] => 75
    click button:has-text("Save")
- say: Add a product called Child ticket that costs 12 euros
  kind: change
  want: {product 8.name: Child ticket, product 8.price: '12', product 8.event: '1'}
  may: [product 8.(active|category), quota 1.products, quota 5\..*]
  solve: |
    click #side-menu a:has-text("Products")
    click a:has-text("Create a new product")
    fill [name=name_0] => Child ticket
    fill [name=default_price] => 12
    click [name=quota_option][value=existing]
    select [name=quota_add_existing] => Hall seats
    click button:has-text("Save and continue")
- say: The early bird offer is over, please deactivate that pass
  kind: change
  want: {product 4.active: '0'}
  solve: |
    click #side-menu a:has-text("Products")
    click td a:has-text("Early bird")
    click [name=active]
    click button:has-text("Save")
- say: set this product's description to {{text}}
  kind: change
  from: /control/event/arts/jazz/items/2/
  values: {text: Please bring your student card}
  want: {product 2.description: Please bring your student card}
  solve: |
    fill [name=description_0] => Please bring your student card
    click button:has-text("Save")
- say: We got more shirts in. Increase the Shirts quota to 120.
  kind: change
  want: {quota 2.size: '120'}
  solve: |
    click #side-menu a:has-text("Products")
    click #side-menu a:has-text("Quotas")
    click a[href$="/quotas/2/change"]
    fill [name=size] => 120
    click button:has-text("Save")
- say: Make a promo code SUMMER20 for 20% off that can be used 50 times
  kind: change
  want:
    voucher SUMMER20.mode: percent
    voucher SUMMER20.value: '20'
    voucher SUMMER20.uses: '50'
    voucher SUMMER20.event: '1'
  solve: |
    click #side-menu a:has-text("Vouchers")
    click a:has-text("Create a new voucher")
    fill [name=code] => SUMMER20
    fill [name=max_usages] => 50
    select [name=price_mode] => Reduce product price by (%)
    fill [name=value] => 20
    click button:has-text("Save")
- say: delete the voucher OLDPROMO
  kind: change
  want: {voucher OLDPROMO.mode: ''}
  may: [voucher OLDPROMO\..*]
  solve: |
    click #side-menu a:has-text("Vouchers")
    click a[href$="/vouchers/3/delete"]
    click button:has-text("Delete")
- say: Create a product category "Food and drink"
  kind: change
  want: {category 3.name: Food and drink}
  solve: |
    click #side-menu a:has-text("Products")
    click #side-menu a:has-text("Categories")
    click a[href$="/categories/add"]
    fill [name=name_0] => Food and drink
    click button:has-text("Save")
- say: Take the ticket shop offline for now
  kind: change
  want: {event jazz.live: '0'}
  solve: |
    click a[href$="/live/"]
    click button:has-text("Go offline")
- say: The festival has a new venue, change it to Old Corn Exchange
  kind: change
  want: {event jazz.location: Old Corn Exchange}
  solve: |
    click #side-menu a:has-text("Settings")
    fill [name=location_0] => Old Corn Exchange
    click button:has-text("Save")
