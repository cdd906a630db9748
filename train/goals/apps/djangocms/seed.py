"""Fills the site of a botanic garden."""

from datetime import UTC, datetime

from cms.api import add_plugin, create_page
from cms.models import Page, UserSettings
from cms.models.placeholdermodel import Placeholder
from django.contrib.auth.models import Group, User
from django.contrib.redirects.models import Redirect
from django.contrib.sites.models import Site
from django.utils.text import slugify
from djangocms_blog.cms_appconfig import BlogConfig
from djangocms_blog.models import BlogCategory, Post
from filer.models import Folder, ThumbnailOption

Site.objects.update(domain="fernhill.example", name="Fernhill Botanic Garden")
groups = {name: Group.objects.create(name=name) for name in ("Editors", "Event editors", "Volunteers", "Interns 2023")}
users = {}
for name, group in (
    ("Rosa Lindgren", "Editors"),
    ("Omar Haddad", "Editors"),
    ("Mei Tanaka", "Event editors"),
    ("Ben Carter", "Volunteers"),
    ("Benita Cruz", "Volunteers"),
    ("Colin Frost", "Editors"),
):
    first, last = name.split()
    login = first.lower()
    users[login] = User.objects.create_user(
        login,
        f"{login}@fernhill.example",
        "wet-moss-58",
        first_name=first,
        last_name=last,
        is_staff=group != "Volunteers",
        is_superuser=login == "rosa",
    )
    users[login].groups.add(groups[group])
UserSettings.objects.create(user=users["rosa"], language="en", clipboard=Placeholder.objects.create(slot="clipboard"))

config = BlogConfig.objects.create(namespace="news", app_title="News", object_name="Article")
config.app_data.config.url_patterns = "slug"
config.app_data.config.use_placeholder = False
config.app_data.config.use_related = False
config.app_data.config.use_abstract = True
config.app_data.config.set_author = True
config.app_data.config.default_published = False
config.app_data.config.menu_structure = "none"
config.app_data.config.paginate_by = 10
config.save()

PAGES = [
    ("Home", None, "Twelve acres of plants from five continents."),
    ("Visit", None, "Everything you need to plan your day."),
    ("Opening hours", "Visit", "Open daily from 9:30 until dusk."),
    ("Tickets", "Visit", "Adults pay 12 pounds, and children come free."),
    ("Getting here", "Visit", "Bus 14 stops at the gate. The car park is on Mill Lane."),
    ("Gardens", None, "Our collections, indoors and out."),
    ("Rose garden", "Gardens", "Four hundred varieties, at their best in June."),
    ("Rock garden", "Gardens", "Alpines on a limestone slope."),
    ("Glasshouses", "Gardens", "Palms, ferns and orchids."),
    ("Support us", None, "The garden is a charity."),
    ("Membership", "Support us", "Members come free all year."),
    ("Volunteering", "Support us", "Help in the borders on Tuesdays and Fridays."),
    ("Contact", None, "Write to hello@fernhill.example."),
    ("News", None, ""),
    ("Weddings", None, "Marry in the Palm House."),
    ("Winter lights 2023", "Visit", "An evening trail through the arboretum."),
]
pages: dict[str, Page] = {}
for title, parent, text in PAGES:
    hook = {"apphook": "BlogApp", "apphook_namespace": "news"} if title == "News" else {}
    page = create_page(title, "page.html", "en", parent=pages.get(parent), in_navigation=True, **hook)
    if text:
        add_plugin(page.placeholders.get(slot="content"), "TextPlugin", "en", body=f"<p>{text}</p>")
    pages[title] = page
for title, page in pages.items():
    if title not in ("Weddings", "Winter lights 2023"):
        Page.objects.get(pk=page.pk).publish("en")
Page.objects.get(pk=pages["Home"].pk).set_as_homepage()

categories = {
    name: BlogCategory.objects.create(name=name, slug=slugify(name), app_config=config)
    for name in ("Events", "Plant care", "Plant science", "Wildlife", "Miscellaneous")
}
POSTS = [
    ("Spring plant sale", "mei", "Events", "sale", 3, True, "Seedlings from our nursery, in the stable yard."),
    ("Autumn plant sale", "mei", "Events", "sale", 9, True, "Bulbs and shrubs for planting now."),
    ("How to prune roses", "omar", "Plant care", "roses", 2, True, "Cut above a bud that faces outwards."),
    ("Watering in a heatwave", "omar", "Plant care", "summer", 7, True, "Water deeply, and at dawn."),
    ("The titan arum is in flower", "rosa", "Plant science", "glasshouse", 6, True, "It smells of rotting meat."),
    ("Hedgehogs in the orchard", "colin", "Wildlife", "orchard", 5, True, "Our night camera found a family of five."),
    ("Inside the seed bank", "rosa", "Plant science", "seeds", 4, True, "Two million seeds at minus twenty degrees."),
    ("Apple day", "mei", "Events", "orchard", 10, False, "Taste forty old varieties."),
    ("Counting butterflies", "colin", "Wildlife", "summer", 8, False, "Nineteen species in the meadow."),
    ("Test post", "omar", "Events", "tmp", 1, False, "Just trying the editor."),
]
for title, author, category, tag, month, published, text in POSTS:
    post = Post.objects.create(
        title=title,
        slug=slugify(title),
        abstract=f"<p>{text}</p>",
        post_text=f"<p>{text} Ask at the visitor centre to learn more.</p>",
        author=users[author],
        app_config=config,
        publish=published,
        date_published=datetime(2025, month, 12, 9, tzinfo=UTC),
    )
    post.categories.add(categories[category])
    post.tags.add(tag)

for old, new in (("/prices/", "/visit/tickets/"), ("/friends/", "/support-us/"), ("/xmas/", "/visit/")):
    Redirect.objects.create(site_id=1, old_path=old, new_path=new)
for name in ("Maps", "Press photos", "Press releases", "Scans"):
    Folder.objects.create(name=name, owner=users["rosa"])
for name, width, height in (("Teaser", 320, 200), ("Banner", 1200, 400)):
    ThumbnailOption.objects.create(name=name, width=width, height=height)
