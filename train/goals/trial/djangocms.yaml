- say: Open the page tree
  kind: find
  url: ['/admin/cms/page/(\?.*)?$']
  solve: click a:text-is("Pages")
- say: List the blog articles in the admin
  kind: find
  url: ['/admin/djangocms_blog/post/(\?.*)?$']
  shows: [Apple day, Test post]
  solve: click a:text-is("Blog articles")
- say: who has a login for this site?
  kind: find
  url: ['/admin/auth/user/(\?.*)?$']
  shows: ['omar@', 'mei@', 'colin@']
  solve: click a:text-is("Users")
- say: Open the article Autumn plant sale for editing
  kind: find
  url: ['/admin/djangocms_blog/post/2/change/|/news/autumn-plant-sale/\?edit(&|=|$)']
  solve: |
    click a:text-is("Blog articles")
    click a:text-is("Autumn plant sale")
- say: Which old addresses do we send on to new ones? Show me the list
  kind: find
  url: ['/admin/redirects/redirect/(\?.*)?$']
  solve: click th a:text-is("Redirects")
- say: Open the Press photos folder
  kind: find
  url: ['/admin/filer/folder/2/list/']
  solve: |
    click a:text-is("Folders")
    click a:text-is("Press photos")
- say: Search the blog articles for sale
  kind: find
  url: ['/admin/djangocms_blog/post/\?(.*&)?q=sale(&|$)']
  solve: |
    click a:text-is("Blog articles")
    fill #searchbar => sale
    press #searchbar => Enter
    see text=2 results
- say: Open the user account of Benita Cruz
  kind: find
  url: ['/admin/auth/user/5/change/']
  solve: |
    click a:text-is("Users")
    click a:text-is("benita")
- say: What time do the gates open?
  kind: find
  from: /
  url: ['/visit/opening-hours/(\?.*)?$']
  solve: click nav a:text-is("Opening hours")
- say: I'm coming by bus, find me the directions
  kind: find
  from: /
  url: ['/visit/getting-here/(\?.*)?$']
  solve: click nav a:text-is("Getting here")
- say: there was a news story about hedgehogs, I'd like to read it
  kind: find
  from: /
  url: ['/news/hedgehogs-in-the-orchard/(\?.*)?$']
  solve: |
    click nav a:text-is("News")
    click a:has-text("Hedgehogs in the orchard")
- say: What else has the author of this article written?
  kind: find
  from: /news/how-to-prune-roses/
  url: ['/news/author/omar/']
  solve: click a:text-is("Omar Haddad")
- say: Show the news in the Plant science category
  kind: find
  from: /news/
  url: ['/news/category/plant-science/']
  solve: click main a:has-text("Plant science")
- say: Open the advanced settings of this page
  kind: find
  from: /admin/cms/page/7/change/
  url: ['/admin/cms/page/7/advanced-settings/']
  solve: click a:has-text("Advanced Settings")
- say: Take me to where I can pick a new password for myself
  kind: find
  url: ['/admin/(password_change|auth/user/1/password)/$']
  solve: |
    click #header a:has-text("Django administration")
    click a:has-text("Change password")
- say: Show the history of this article
  kind: find
  from: /admin/djangocms_blog/post/5/change/
  url: ['/admin/djangocms_blog/post/5/history/']
  solve: click a:text-is("History")
- say: Create a top-level page called School visits
  kind: change
  want: {page 31.title: School visits}
  may: ['(page|live) 31\.(slug|template|published|menu|position)', live 31.title, '(page|live) \d+\.position']
  solve: |
    click a[href="/admin/cms/page/add/"]
    type #id_title => School visits
    click [name=_save]
- say: Change the title of this page to Tickets and prices
  kind: change
  from: /admin/cms/page/4/change/
  want: {page 4.title: Tickets and prices}
  may: [live 4.title, (page|live) 4.slug]
  solve: |
    fill #id_title => Tickets and prices
    click [name=_save]
- say: In the menu this page should just be called Directions, but keep its title as it is
  kind: change
  from: /admin/cms/page/5/change/
  want: {page 5.menu_title: Directions}
  may: [live 5.menu_title]
  solve: |
    fill #id_menu_title => Directions
    click [name=_save]
- say: Search engines should describe the Membership page as {{text}}
  kind: change
  values: {text: Free entry all year for one payment}
  want: {page 11.description: Free entry all year for one payment}
  may: [live 11.description]
  solve: |
    click a:text-is("Pages")
    click li:has(> a:has-text("Support us")) > .jstree-ocl
    click a[href*="/page/11/change/"]
    fill #id_meta_description => Free entry all year for one payment
    click [name=_save]
- say: Publish the Weddings page
  kind: change
  want: {page 15.published: 'yes'}
  may: [live 15\..*]
  solve: |
    click a:text-is("Pages")
    click .js-cms-pagetree-dropdown:has(a[href*="/15/en/publish/"]) .js-cms-pagetree-dropdown-trigger
    click a[href*="/15/en/publish/"]
    see a[href*="/15/en/preview/"]
- say: Hide this page in the navigation
  kind: change
  from: /support-us/volunteering/
  want: {page 12.menu: 'no'}
  may: [live 12.menu]
  solve: |
    click a.cms-btn-switch-edit
    see html.cms-ready a:has-text("View published")
    click .cms-toolbar-item-navigation > li > a:has-text("Page")
    click a:has-text("Hide in navigation")
    see body:has(a:has-text("Display in navigation"))
- say: The glasshouses are shut for repairs, so take this page offline for now. Don't delete it.
  kind: change
  from: /gardens/glasshouses/
  want: {page 9.published: 'no'}
  may: [live 9\..*]
  solve: |
    click a.cms-btn-switch-edit
    see html.cms-ready a:has-text("View published")
    click .cms-toolbar-item-navigation > li > a:has-text("Page")
    click a:has-text("Unpublish page")
    see body:has(a[href*="/9/en/publish/"]):not(:has(a[href*="/9/en/unpublish/"]))
- say: Switch this page to the Full width template
  kind: change
  from: /admin/cms/page/7/change/
  want: {page 7.template: wide\.html}
  may: [live 7.template]
  solve: |
    click a:has-text("Advanced Settings")
    select #id_template => Full width
    click [name=_save]
- say: Delete the page Winter lights 2023
  kind: change
  want: {page 16.title: ''}
  may: [page 16\..*]
  solve: |
    click a:text-is("Pages")
    click li:has(> a:has-text("Visit")) > .jstree-ocl
    click .js-cms-pagetree-options[data-id="16"]
    click a[href*="/16/delete/"]
    click input[type=submit]
- say: Add a blog article titled {{title}}
  kind: change
  values: {title: Snowdrop walks in February}
  want: {post 11.title: Snowdrop walks in February}
  may: ['post 11\.(slug|since|published|comments|feed|author|categories)']
  solve: |
    click a[href="/admin/djangocms_blog/post/add/"]
    fill #id_title => Snowdrop walks in February
    click [name=_save]
- say: The Apple day article is ready, let it go live
  kind: change
  want: {post 8.published: 'yes'}
  may: [post 8.since]
  solve: |
    click a:text-is("Blog articles")
    click a:text-is("Apple day")
    click #id_publish
    click [name=_save]
- say: Unpublish the article Spring plant sale
  kind: change
  want: {post 1.published: 'no'}
  solve: |
    click a:text-is("Blog articles")
    click a:text-is("Spring plant sale")
    click #id_publish
    click [name=_save]
- say: Give this article the subtitle {{subtitle}}
  kind: change
  from: /admin/djangocms_blog/post/7/change/
  values: {subtitle: A library that sleeps}
  want: {post 7.subtitle: A library that sleeps}
  solve: |
    fill #id_subtitle => A library that sleeps
    click [name=_save]
- say: Rename the article "Watering in a heatwave" to "Watering in dry weather"
  kind: change
  want: {post 4.title: Watering in dry weather}
  may: [post 4.slug]
  solve: |
    click a:text-is("Blog articles")
    click a:text-is("Watering in a heatwave")
    fill #id_title => Watering in dry weather
    click [name=_save]
- say: We're getting spam under the titan arum article. Can you stop people commenting on it?
  kind: change
  want: {post 5.comments: 'no'}
  solve: |
    click a:text-is("Blog articles")
    click tr:has-text("titan arum") .action-select
    select select[name=action] => Disable comments for selection
    click button[name=index]
- say: Omar left a test post in the blog, please throw it away
  kind: change
  want: {post 10.title: '', post 10.published: ''}
  may: [post 10\..*]
  solve: |
    click a:text-is("Blog articles")
    click a:text-is("Test post")
    click a.deletelink
    click input[type=submit]
- say: keep this one out of the RSS feed
  kind: change
  from: /admin/djangocms_blog/post/2/change/
  want: {post 2.feed: 'no'}
  solve: |
    click #id_include_in_rss
    click [name=_save]
- say: Add a blog category called Garden history
  kind: change
  want: {category 6.name: Garden history}
  may: [category 6.slug]
  solve: |
    click a[href="/admin/djangocms_blog/blogcategory/add/"]
    fill #id_name => Garden history
    click [name=_save]
- say: Make this category a subcategory of Plant science
  kind: change
  from: /admin/djangocms_blog/blogcategory/4/change/
  want: {category 4.parent: '3'}
  solve: |
    select #id_parent => Plant science
    click [name=_save]
- say: Nobody files anything under Miscellaneous, so remove that category
  kind: change
  want: {category 5.name: '', category 5.slug: ''}
  solve: |
    click a:text-is("Blog categories")
    click a:text-is("Miscellaneous")
    click a.deletelink
    click input[type=submit]
- say: The news list is too long. Set the blog up to show 6 articles per page
  kind: change
  want: {blog 1.page_size: '6'}
  solve: |
    click a:text-is("Blog configs")
    click #result_list tbody a
    click fieldset:has(#id_config-paginate_by) .collapse-toggle
    fill #id_config-paginate_by => 6
    click [name=_save]
- say: Add a redirect from /hours/ to /visit/opening-hours/
  kind: change
  want: {redirect 4.old: /hours/, redirect 4.new: /visit/opening-hours/}
  solve: |
    click a[href="/admin/redirects/redirect/add/"]
    click #id_site input
    fill #id_old_path => /hours/
    fill #id_new_path => /visit/opening-hours/
    click [name=_save]
- say: people who type /friends/ land in the wrong place, they should end up at /support-us/membership/
  kind: change
  want: {redirect 2.new: /support-us/membership/}
  solve: |
    click th a:text-is("Redirects")
    click a:text-is("/friends/")
    fill #id_new_path => /support-us/membership/
    click [name=_save]
- say: Colin has left us. Block his account, but keep it so that his articles still have an author
  kind: change
  want: {user 6.active: 'no'}
  may: [user 6.staff]
  solve: |
    click a:text-is("Users")
    click a:text-is("colin")
    click #id_is_active
    click [name=_save]
- say: Give Ben Carter staff status
  kind: change
  want: {user 4.staff: 'yes'}
  solve: |
    click a:text-is("Users")
    click a:text-is("ben")
    click #id_is_staff
    click [name=_save]
- say: My email address is now {{email}}, update my account
  kind: change
  values: {email: rosa.lindgren@fernhill.example}
  want: {user 1.email: rosa\.lindgren@fernhill\.example}
  solve: |
    click a:text-is("Users")
    click #result_list a:text-is("rosa")
    fill #id_email => rosa.lindgren@fernhill.example
    click [name=_save]
- say: Add this user to the Editors group too
  kind: change
  from: /admin/auth/user/3/change/
  want: {user 3.groups: '1,2'}
  solve: |
    select #id_groups_from => Editors
    click #id_groups_add_link
    click [name=_save]
- say: Rename the group Volunteers to Garden helpers
  kind: change
  want: {group 3.name: Garden helpers}
  solve: |
    click a:text-is("Groups")
    click a:text-is("Volunteers")
    fill #id_name => Garden helpers
    click [name=_save]
- say: Banner thumbnails come out too flat, make them 500 pixels tall
  kind: change
  want: {thumbnail 2.height: '500'}
  solve: |
    click a:text-is("Thumbnail options")
    click a:text-is("Banner")
    fill #id_height => 500
    click [name=_save]
