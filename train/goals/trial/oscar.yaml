- say: what clothing do they sell? show me that section
  kind: find
  url: ['/category/clothing_2/']
  solve: click a:has-text("Clothing")
- say: search for a torch and open the product
  kind: find
  url: ['/catalogue/head-torch_7/$']
  solve: |
    fill #id_q => torch
    press #id_q => Enter
    click h3 a:has-text("Head torch")
- say: Camping gear, cheapest first
  kind: find
  url: ['/category/camping_1/', sort_by=price-asc]
  solve: |
    click a:has-text("Camping")
    select #id_sort_by => Price low to high
    see #id_sort_by:has([value=price-asc][selected])
- say: I want to look at my order 1001
  kind: find
  url: ['/orders/1001/$']
  solve: |
    click a:has-text("Account")
    click "Order History"
    click "1001"
- say: In the dashboard, open the customer lena@example.org
  kind: find
  url: ['/dashboard/users/2/$']
  solve: |
    click a:has-text("Dashboard")
    click .dropdown-toggle:has-text("Customers")
    click .dropdown-item:has-text("Customers")
    click "lena@example.org"
- say: put the wool socks in my basket
  kind: change
  want: {open basket 5.quantity: '1'}
  solve: click form[action="/basket/add/5/"] button
- say: Actually I need 3 of the water bottles in my cart
  kind: change
  want: {open basket 8.quantity: '3'}
  solve: |
    click "View cart"
    fill #id_form-0-quantity => 3
    click "Update"
    see #id_form-0-quantity[value="3"]
- say: take the water bottle out of the cart
  kind: change
  want: {open basket 8.quantity: ''}
  solve: |
    click "View cart"
    click "Remove"
    see text=is empty
- say: Save the fleece hat to my Birthday ideas wish list
  kind: change
  want: {wish list 1.products: '6'}
  solve: |
    click h3 a:has-text("Fleece hat")
    click text=Add to wish list
    click a:has-text("Birthday ideas")
- say: Give the gas stove a 4 star review titled "Boils fast" saying "Light, and steady in the wind"
  kind: change
  want:
    review 1.product: '3'
    review 1.score: '4'
    review 1.title: Boils fast
    review 1.body: Light, and steady in the wind
  solve: |
    click h3 a:has-text("Gas stove")
    click #write_review
    fill #id_title => Boils fast
    click .star-rating i >> nth=3
    fill #id_body => Light, and steady in the wind
    click "Save review"
- say: I got married and my surname is now Rowntree. Please update my account.
  kind: change
  want: {user 1.last_name: Rowntree}
  solve: |
    click a:has-text("Account")
    click "Edit profile"
    fill #id_last_name => Rowntree
    click "Save"
- say: Change my saved address to {{street}}, {{town}}, {{postcode}}
  kind: change
  values: {street: 18 Castle Street, town: Penrith, postcode: CA11 7HX}
  want: {address 1.line1: 18 Castle Street, address 1.city: Penrith, address 1.postcode: CA11 7HX}
  solve: |
    click a:has-text("Account")
    click "Address Book"
    click "Edit"
    fill #id_line1 => 18 Castle Street
    fill #id_line4 => Penrith
    fill #id_postcode => CA11 7HX
    click "Save"
- say: make a new wishlist called Scotland trip
  kind: change
  want: {wish list 2.name: Scotland trip, wish list 2.visibility: Private}
  solve: |
    click a:has-text("Account")
    click "Wish Lists"
    click "Create a new wish list"
    fill #id_name => Scotland trip
    click "Save"
- say: Drop the price of the rain jacket to £75
  kind: change
  from: /dashboard/catalogue/
  want: {product 4.price: '75'}
  solve: |
    click "Rain jacket"
    click "Stock and pricing"
    fill #id_stockrecords-0-price => 75
    click [value=save]
- say: Order 1002 went out this morning, mark it shipped
  kind: change
  from: /dashboard/
  want: {order 1002.status: Shipped}
  solve: |
    click a[href="/dashboard/orders/"]
    click "1002"
    click #order_status_form button
- say: 'Add a note to this order: Customer will collect on Friday'
  kind: change
  from: /dashboard/orders/1003/
  want: {order 1003.notes: Customer will collect on Friday}
  solve: |
    click "Notes"
    fill #id_message => Customer will collect on Friday
    click text=Save note
- say: We need a Footwear category
  kind: change
  from: /dashboard/
  want: {category 4.name: Footwear, category 4.depth: '1', category 4.public: '1'}
  solve: |
    click .dropdown-toggle:has-text("Catalog")
    click "Categories"
    click text=Create new category
    fill #id_name => Footwear
    click [value=save]
- say: Sign in with sam@example.org and {{password}}
  kind: change
  signed_out: true
  secrets: {password: hill-walk-42}
  shows: ['/(accounts|dashboard)/logout/']
  solve: |
    click #login_link
    fill #id_login-username => sam@example.org
    fill #id_login-password => hill-walk-42
    click [name=login_submit]
