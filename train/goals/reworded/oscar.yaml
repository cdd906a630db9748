1:
- "Open the Clothing category."
- "I'd like to browse the clothes"
2:
- "Find the torch and open its product page."
- "Do they sell a torch? Take me to it."
3:
- "Show the Camping category sorted by price from low to high."
- "I'm on a budget, so list the camping things starting with the lowest price"
4:
- "Open order 1001 in my order history."
- "Can you show me the details of my purchase, order number 1001?"
5:
- "Go to the dashboard's customer page for lena@example.org."
- "I need the customer record for lena@example.org from the shop's admin side"
6:
- "Add the wool socks to my cart."
- "one pair of wool socks in the basket please"
7:
- "Change the quantity of the water bottle in my basket to 3."
- "Could you make it 3 water bottles in total in the basket?"
8:
- "Remove the water bottle from my basket."
- "I've changed my mind about the water bottle, drop it from my cart"
9:
- "Add the fleece hat to the wish list Birthday ideas."
- "I'd love the fleece hat on my \"Birthday ideas\" list"
10:
- "Review the gas stove with 4 stars, the title \"Boils fast\" and the text \"Light, and steady in the wind\"."
- "Write a review for the gas stove. Rating: 4 out of 5. Headline: Boils fast. Comment: Light, and steady in the wind"
11:
- "Change the last name on my profile to Rowntree."
- "my account should have Rowntree as the family name"
12:
- "Update the address in my address book to the street {{street}}, the town {{town}} and the postcode {{postcode}}."
- "I've moved to {{street}} in {{town}}, postcode {{postcode}}. Can you edit the address you have for me?"
13:
- "Create a wish list named Scotland trip."
- "Could I have another wish list? Call it \"Scotland trip\"."
14:
- "Set the rain jacket's price to 75."
- "The rain jacket should sell for £75 from now on."
15:
- "Set the status of order 1002 to Shipped."
- "mark order #1002 as shipped pls"
16:
- "Save the note \"Customer will collect on Friday\" on this order."
- "Would you jot down 'Customer will collect on Friday' in the notes for this order?"
17:
- "Create a category called Footwear."
- "new product category: Footwear"
18:
- "Log in as sam@example.org with the password {{password}}."
- "Get me into my account. email: sam@example.org, password: {{password}}"
19:
- "Open the product page of the sleeping bag."
- "sleeping bag details"
20:
- "Show the Accessories category sorted by price from high to low."
- "Can I see the accessories with the priciest ones first?"
21:
- "Open my Birthday ideas wish list."
- "I want to check the things I saved under Birthday ideas"
22:
- "Open the change password page."
- "Where can I set a new password for my account? Just get me there."
23:
- "Open order 1003."
- "Lena is asking about her order 1003, could you bring it up?"
24:
- "Show the low stock alerts."
- "I'd like to see the warnings about products that are nearly sold out"
25:
- "Search this product list for the title hat."
- "only products with 'hat' in the name"
26:
- "Add this product to my basket."
- "into the cart with this one, please"
27:
- "Move the water bottle from my basket to the items saved for later."
- "Can you keep the water bottle for later instead of in my cart?"
28:
- "Change the name of my wish list Birthday ideas to Christmas ideas."
- "My birthday's over, so the Birthday ideas list should be called Christmas ideas"
29:
- "Set the delivery instructions of my Kendal address to \"Leave it in the porch\"."
- "I'd like 'Leave it in the porch' saved as a note for the courier on the Kendal address"
30:
- "Set the Mill Lane address as my default billing address."
- "Bills should go to my Mill Lane address by default."
31:
- "Add a new address for Sam Hill at 9 Bridge Road, Keswick, CA12 5AB, United Kingdom."
- "Save another address. Name: Sam Hill, street: 9 Bridge Road, town: Keswick, postcode: CA12 5AB, country: United Kingdom"
32:
- "Set the number of wool socks in stock to 45."
- "wool socks stock level should be 45"
33:
- "Make the fleece hat product not public."
- "I don't want shoppers to see the fleece hat for now. Can you unpublish it?"
34:
- "Rename the product Head torch to Rechargeable head torch."
- "please give the head torch the title \"Rechargeable head torch\""
35:
- "Set the status of order 1003 to Cancelled."
- "The customer no longer wants order 1003, so it needs cancelling."
36:
- "Add a fulfilment partner named Penrith warehouse."
- "new partner, name: Penrith warehouse"
37:
- "Create a range named Winter sale."
- "Could you start a new range of products for me? Its name is Winter sale."
38:
- "Rename the category Clothing to Outdoor wear."
- "I want \"Outdoor wear\" as the new name for the Clothing section"
