- say: Open the editor for the prices page in the Schools section
  kind: find
  url: ['/admin/pages/(richtext)?page/6/change/']
  solve: |
    click #content a:text-is("Pages")
    click #page-5
    click a[href*="/page/6/change/"]
- say: which blog posts are still unpublished? filter the admin list down to them
  kind: find
  url: ['/admin/blog/blogpost/\?(.*&)?status__exact=1']
  hides: [Shanty evening]
  shows: [Winter closure, Winter lectures]
  solve: |
    click #content a:text-is("Blog posts")
    click .filter h3:has-text("status")
    click a:text-is("Draft")
- say: Only the published posts in the Events category, please.
  kind: find
  from: /admin/blog/blogpost/
  url: ['/admin/blog/blogpost/\?', status__exact=2, categories__id__exact=2]
  solve: |
    click .filter h3:has-text("status")
    click a:text-is("Published")
    click .filter h3:has-text("Categories")
    click .filter a:text-is("Events")
- say: show the change log of the Parking page, it's under Visit
  kind: find
  url: ['/admin/pages/(richtext)?page/4/history/']
  solve: |
    click #content a:text-is("Pages")
    click #page-1
    click a:text-is("Parking")
    click a:text-is("History")
- say: comments that aren't public yet
  kind: find
  url: ['/admin/generic/threadedcomment/\?(.*&)?is_public__exact=0']
  shows: [toddlers]
  solve: |
    click #content a:text-is("Comments")
    click .filter h3:has-text("public")
    click a[href*="is_public__exact=0"]
- say: I'd like to see the 2019 lighthouse exhibition the way visitors see it, on the public site.
  kind: find
  url: ['/exhibitions/lighthouses-2019/$']
  solve: |
    click a:text-is("View site")
    click .panel a:has-text("Lighthouses 2019")
- say: older posts
  kind: find
  from: /blog/
  url: ['/blog/\?(.*&)?page=2']
  solve: click .pagination a:text-is("2")
- say: There was a post about somebody leaving us a sextant. Find it and open it.
  kind: find
  from: /
  url: ['/blog/a-gift-from-a-captain/$|/blogpost/5/change/']
  solve: |
    fill [name=q] => sextant
    press [name=q] => Enter
    click a:has-text("A gift from a captain")
- say: everything ravi has written on the blog
  kind: find
  from: /blog/
  url: ['/blog/author/ravi/']
  solve: click a[href="/blog/author/ravi/"]
- say: Take me to where I can look through the submissions to the volunteer form
  kind: find
  url: ['/admin/forms/form/16/entries/']
  solve: |
    click #content a:text-is("Pages")
    click a:text-is("Volunteer with us")
    click a:text-is("View entries")
- say: The Shipwrecks page under Exhibitions is ready, make it live
  kind: change
  want: {page 11.status: live}
  solve: |
    click #content a:text-is("Pages")
    click #page-8
    click a:text-is("Shipwrecks")
    click #id_status_1
    click [name=_save]
    see text=successfully
- say: Please take the Lighthouses 2019 page offline without deleting it. Just put it back to draft.
  kind: change
  want: {page 10.status: draft}
  solve: |
    click #content a:text-is("Pages")
    click #page-8
    click a:text-is("Lighthouses 2019")
    click #id_status_0
    click [name=_save]
    see text=successfully
- say: rename the page Opening hours to When to come
  kind: change
  want: {page 2.title: When to come}
  solve: |
    click #content a:text-is("Pages")
    click #page-1
    click a:text-is("Opening hours")
    fill #id_title => When to come
    click [name=_save]
    see text=successfully
- say: Create a rich text page "Accessibility" beneath Visit, with the text "There is a lift to every floor."
  kind: change
  want:
    page 17.title: Accessibility
    page 17.parent: '1'
    page 17.content: '(<p>)?There is a lift to every floor\.?(</p>)?'
  may: [page 17.(slug|type|status|menus)]
  solve: |
    click #content a:text-is("Pages")
    select #addlink-1 => Rich text page
    click #id_content_ifr
    type #id_content_ifr >> internal:control=enter-frame >> body => There is a lift to every floor.
    fill #id_title => Accessibility
    click [name=_save]
    see text=successfully
- say: Replace the wording here with "Each pupil pays 4 pounds."
  kind: change
  from: /admin/pages/richtextpage/6/change/
  want: {page 6.content: '(<p>)?Each pupil pays 4 pounds\.?(</p>)?'}
  solve: |
    fill #id_content_ifr >> internal:control=enter-frame >> body => Each pupil pays 4 pounds.
    click [name=_save]
    see text=successfully
- say: The Trustees page (under About) should be for signed-in people only, and drop it from the footer.
  kind: change
  want: {page 14.login: '1', page 14.menus: '1,2'}
  solve: |
    click #content a:text-is("Pages")
    click #page-13
    click a:text-is("Trustees")
    click #id_login_required
    click #id_in_menus_2
    click [name=_save]
    see text=successfully
- say: set the meta title for search engines to "School workshops by the sea", the heading stays as it is
  kind: change
  from: /admin/pages/richtextpage/7/change/
  want: {page 7.meta_title: School workshops by the sea}
  solve: |
    click h2:has-text("Meta data")
    fill #id__meta_title => School workshops by the sea
    click [name=_save]
    see text=successfully
- say: Delete the Smugglers page, that exhibition is cancelled.
  kind: change
  want: {page 12.title: ''}
  may: [page 12\..*]
  solve: |
    click #content a:text-is("Pages")
    click #page-8
    click a[href*="/page/12/delete/"]
    click #content [type=submit]
- say: 'On the Contact us form, make the button say "Send enquiry" and have copies of messages go to desk@example.org'
  kind: change
  want: {page 15.button: Send enquiry, page 15.copies: 'desk@example\.org'}
  solve: |
    click #content a:text-is("Pages")
    click a:text-is("Contact us")
    fill #id_button_text => Send enquiry
    fill #id_email_copies => desk@example.org
    click [name=_save]
    see text=successfully
- say: the Message field of this form shouldn't be mandatory
  kind: change
  from: /admin/forms/form/16/change/
  want: {field 6.required: '0'}
  solve: |
    click #id_fields-2-required
    click [name=_save]
    see text=successfully
- say: Sign me up through the volunteering form
  kind: change
  from: /
  values: {name: Ines Barros, email: ines@example.net, message: I am free on Saturdays}
  want: {entry 1.form: '16', entry 1.answers: 'Ines Barros\|ines@example\.net\|I am free on Saturdays'}
  solve: |
    click a:has-text("Volunteer with us")
    fill #id_field_4 => Ines Barros
    fill #id_field_5 => ines@example.net
    fill #id_field_6 => I am free on Saturdays
    click [value=Submit]
- say: Jot down a draft blog post, title "Boat day", text "Meet at the slipway."
  kind: change
  want:
    post 11.title: Boat day
    post 11.status: draft
    post 11.content: '(<p>)?Meet at the slipway\.?(</p>)?'
  may: [post 11.(comments|published)]
  solve: |
    fill #id_title => Boat day
    fill #id_content => Meet at the slipway.
    click [value="Save Draft"]
- say: publish the Winter lectures post
  kind: change
  want: {post 10.status: live}
  may: [post 10.published]
  solve: |
    click #content a:text-is("Blog posts")
    click a:text-is("Winter lectures")
    click #id_status_1
    click [name=_save]
    see text=successfully
- say: Turn off commenting on the Spring fair announcement (not the thank-you post) and have it expire on 2031-05-01
  kind: change
  want: {post 3.comments: '0', post 3.expires: '2031-05-01'}
  solve: |
    click #content a:text-is("Blog posts")
    click a:text-is("Spring fair")
    click #id_allow_comments
    fill #id_expiry_date_0 => 2031-05-01
    fill #id_expiry_date_1 => 12:00:00
    click [name=_save]
    see text=successfully
- say: File "A new roof" under Conservation as well as News.
  kind: change
  want: {post 1.categories: '1,3'}
  solve: |
    click #content a:text-is("Blog posts")
    click a:text-is("A new roof")
    select #id_categories_from => Conservation
    click #id_categories_add_link
    click [name=_save]
    see text=successfully
- say: Approve Maud's question about toddlers so it shows on the site
  kind: change
  want: {comment 3.shown: 'yes'}
  solve: |
    click #content a:text-is("Comments")
    click a:has-text("toddlers")
    click #id_is_public
    click [name=_save]
    see text=successfully
- say: get rid of the spam comment selling watches
  kind: change
  want: {comment 2.shown: ''}
  may: [comment 2\..*]
  solve: |
    click #content a:text-is("Comments")
    click a:has-text("Cheap watches")
    click #id_is_removed
    click [name=_save]
    see text=successfully
- say: Anyone who goes to /car-park/ should end up at /visit/parking/
  kind: change
  want: {redirect 3.old_path: /car-park/, redirect 3.new_path: /visit/parking/}
  solve: |
    click #content a[href="/admin/redirects/redirect/add/"]
    fill #id_old_path => /car-park/
    fill #id_new_path => /visit/parking/
    click [name=_save]
    see text=successfully
- say: Change the site's tagline to "Stories of the sea" and show 8 blog posts on each page.
  kind: change
  want: {setting.tagline: Stories of the sea, setting.posts_per_page: '8'}
  solve: |
    click #content a:text-is("Settings")
    fill #id_SITE_TAGLINE => Stories of the sea
    fill #id_BLOG_POST_PER_PAGE => 8
    click [value=Save]
- say: lenard has left. Deactivate his account but keep it.
  kind: change
  want: {user lenard.active: '0'}
  may: [user lenard.staff]
  solve: |
    click #content a:text-is("Users")
    click a:text-is("lenard")
    click #id_is_active
    click [name=_save]
    see text=successfully
