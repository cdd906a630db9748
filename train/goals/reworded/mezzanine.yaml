1:
- "Open the edit form of the Prices page under Schools."
- "I need to work on the Schools prices page, can you get it up in the editor?"
2:
- "Filter the admin list of blog posts to drafts."
- "in the admin, draft blog posts only"
3:
- "Filter the posts by status Published and category Events."
- "Which Events posts are live? Narrow the list to those."
4:
- "Open the history of the Parking page under Visit."
- "I'd like to see the record of edits to Visit > Parking"
5:
- "Filter the comments to those that are not public."
- "Could you list only the non-public comments?"
6:
- "Open the Lighthouses 2019 page on the public site."
- "how does the Lighthouses 2019 exhibition page look on the live website? take me there"
7:
- "Go to the second page of the blog."
- "Can I see the next page of posts?"
8:
- "Open the blog post about the gift of a sextant."
- "I want to read the article that mentions a sextant"
9:
- "Show the blog posts by the author ravi."
- "What has ravi posted? Just his articles, please."
10:
- "Open the entries page of the Volunteer with us form."
- "I need the page for viewing responses to our volunteer form"
11:
- "Publish the Shipwrecks page under Exhibitions."
- "Could you switch Exhibitions > Shipwrecks from draft to published?"
12:
- "Set the status of the Lighthouses 2019 page to draft."
- "unpublish the Lighthouses 2019 page but keep it"
13:
- "Change the title of the Opening hours page to When to come."
- "I'd like our \"Opening hours\" page to be called \"When to come\"."
14:
- "Add a rich text page under Visit with the title Accessibility and the content \"There is a lift to every floor.\""
- "new rich text page. parent: Visit, title: Accessibility, text: There is a lift to every floor."
15:
- "Set this page's content to \"Each pupil pays 4 pounds.\""
- "The text on this page is out of date, all it should say is: Each pupil pays 4 pounds."
16:
- "Make the Trustees page under About require login and remove it from the footer menu."
- "Can you take About > Trustees out of the footer and restrict it to logged-in users?"
17:
- "Set this page's meta title to School workshops by the sea without changing its main title."
- "SEO title only: \"School workshops by the sea\""
18:
- "Delete the Smugglers page."
- "we won't be running the Smugglers exhibition so please remove its page for good"
19:
- "Set the Contact us form's button text to Send enquiry and its email copies to desk@example.org."
- "I want desk@example.org to get a copy of whatever is sent through Contact us, and the submit button there labelled \"Send enquiry\"."
20:
- "Make this form's Message field optional."
- "People should be able to leave Message blank on this form, can you stop it being required?"
21:
- "Fill in and submit the Volunteer with us form with my details."
- "I'd like to volunteer, please send in the form for me"
22:
- "Create a draft blog post titled Boat day with the content \"Meet at the slipway.\""
- "Could you save \"Meet at the slipway.\" as a new blog post called \"Boat day\"? Draft only for now."
23:
- "Set the blog post Winter lectures to published."
- "The Winter lectures article is ready to go live."
24:
- "Disable comments on the blog post titled \"Spring fair\" and set its expiry date to 2031-05-01."
- "The Spring fair post (the announcement, not the thank-you) should expire on 1 May 2031 and not allow comments any more"
25:
- "Add the Conservation category to the blog post A new roof while keeping News."
- "can the post \"A new roof\" be in both News and Conservation?"
26:
- "Make Maud's comment about toddlers public."
- "Maud's comment asking about toddlers is fine, let visitors see it"
27:
- "Remove the spam comment about cheap watches."
- "Someone is advertising watches in the comments. Please take that one down."
28:
- "Add a redirect from /car-park/ to /visit/parking/"
- "new redirect, old path: /car-park/ new path: /visit/parking/"
29:
- "Set the site tagline to Stories of the sea and the number of blog posts per page to 8."
- "I'd like the blog to list 8 posts a page, and our tagline should be \"Stories of the sea\""
30:
- "Deactivate the user lenard."
- "could you make lenard's account inactive? don't delete it"
