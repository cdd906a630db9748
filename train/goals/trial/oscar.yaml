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
- say: Tell me more about the sleeping bag, open its page
  kind: find
  url: ['/catalogue/down-sleeping-bag_2/$']
  solve: click h3 a:has-text("Down sleeping")
- say: accessories, most expensive at the top
  kind: find
  url: ['/category/accessories_3/', sort_by=price-desc]
  solve: |
    click a:has-text("Accessories")
    select #id_sort_by => Price high to low
    see #id_sort_by:has([value=price-desc][selected])
- say: What's on my Birthday ideas list?
  kind: find
  url: ['/wishlists/\w+/$']
  shows: [Birthday ideas]
  hides: [Create a new wish list]
  solve: |
    click a:has-text("Account")
    click "Wish Lists"
    click td a:has-text("Birthday ideas")
- say: Take me to the form for changing my password
  kind: find
  url: ['/accounts/change-password/$']
  solve: |
    click a:has-text("Account")
    click "Change password"
- say: Lena placed two orders. Open the later one, number 1003.
  kind: find
  from: /dashboard/
  url: ['/dashboard/orders/1003/$']
  solve: |
    click a[href="/dashboard/orders/"]
    click "1003"
- say: are we running low on anything? open the stock alerts
  kind: find
  from: /dashboard/
  url: ['/dashboard/catalogue/stock-alerts/']
  solve: |
    click .dropdown-toggle:has-text("Catalog")
    click .dropdown-item:has-text("Low stock")
- say: Filter the product list down to titles with "hat"
  kind: find
  from: /dashboard/catalogue/
  url: ['/dashboard/catalogue/\?.*title=hat(&|$)']
  shows: [Fleece hat]
  hides: [Gas stove]
  solve: |
    fill #id_title => hat
    press #id_title => Enter
    see table:not(:has-text("Gas stove"))
- say: I'll have this one, add it to my cart
  kind: change
  from: /catalogue/two-person-tent_1/
  want: {open basket 1.quantity: '1'}
  solve: click form#add_to_basket_form button
- say: Not buying the water bottle today, save it for later
  kind: change
  from: /basket/
  want: {open basket 8.quantity: '', saved basket 8.quantity: '1'}
  solve: |
    click "Save for later"
    see text=is empty
- say: Rename my Birthday ideas wish list to "Christmas ideas"
  kind: change
  want: {wish list 1.name: Christmas ideas}
  solve: |
    click a:has-text("Account")
    click "Wish Lists"
    click td .dropdown-toggle
    click a[href$="/update/"]
    fill #id_name => Christmas ideas
    click "Save"
- say: "Add a delivery instruction to my Kendal address: Leave it in the porch"
  kind: change
  from: /accounts/addresses/
  want: {address 1.notes: 'Leave it in the porch\.?'}
  solve: |
    click "Edit"
    fill #id_notes => Leave it in the porch
    click "Save"
- say: make my Mill Lane address the default for billing
  kind: change
  want: {address 1.billing: '1'}
  solve: |
    click a:has-text("Account")
    click "Address Book"
    click td .dropdown-toggle
    click text=billing address
- say: Please add my work address, for Sam Hill at 9 Bridge Road, Keswick, CA12 5AB, United Kingdom
  kind: change
  from: /accounts/addresses/
  want: {address 2.line1: 9 Bridge Road, address 2.city: Keswick, address 2.postcode: CA12 5AB, address 2.country: GB,
    address 2.(shipping|billing): '0'}
  solve: |
    click text=Add a new address
    fill #id_first_name => Sam
    fill #id_last_name => Hill
    fill #id_line1 => 9 Bridge Road
    fill #id_line4 => Keswick
    fill #id_postcode => CA12 5AB
    select #id_country => United Kingdom
    click "Save"
- say: We counted the wool socks and there are 45 in stock. Update that.
  kind: change
  from: /dashboard/catalogue/
  want: {product 5.stock: '45'}
  solve: |
    click "Wool socks"
    click "Stock and pricing"
    fill #id_stockrecords-0-num_in_stock => 45
    click [value=save]
- say: hide the fleece hat from the shop, but don't delete it
  kind: change
  from: /dashboard/catalogue/
  want: {product 6.public: '0'}
  solve: |
    click "Fleece hat"
    click #id_is_public
    click [value=save]
- say: The product Head torch is now called Rechargeable head torch
  kind: change
  from: /dashboard/
  want: {product 7.title: Rechargeable head torch}
  solve: |
    click .dropdown-toggle:has-text("Catalog")
    click .dropdown-item:text-is("Products")
    click "Head torch"
    fill #id_title => Rechargeable head torch
    click [value=save]
- say: cancel order 1003
  kind: change
  from: /dashboard/orders/
  want: {order 1003.status: Cancelled}
  solve: |
    click "1003"
    select #order_status_form select => Cancelled
    click #order_status_form button
- say: We have a new fulfilment partner, Penrith warehouse. Could you add them?
  kind: change
  from: /dashboard/
  want: {partner 2.name: Penrith warehouse}
  solve: |
    click .dropdown-toggle:has-text("Fulfil")
    click .dropdown-item:has-text("Partners")
    click text=Create new partner
    fill #id_name => Penrith warehouse
    click button:has-text("Save")
- say: Set up a product range called 'Winter sale'
  kind: change
  from: /dashboard/
  want: {range 1.name: Winter sale}
  solve: |
    click .dropdown-toggle:has-text("Catalog")
    click .dropdown-item:has-text("Ranges")
    click text=Create new range
    fill #id_name => Winter sale
    click button:text-is("Save")
- say: change the Clothing category's name to Outdoor wear
  kind: change
  from: /dashboard/catalogue/categories/
  want: {category 2.name: Outdoor wear}
  solve: |
    click td a:text-is("Clothing")
    fill #id_name => Outdoor wear
    click [value=save]
