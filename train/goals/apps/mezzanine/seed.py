"""Fills the museum's site. It runs in Django's shell."""

from datetime import UTC, datetime

from django.contrib.auth.models import Group, User
from django.contrib.redirects.models import Redirect
from django.contrib.sites.models import Site
from mezzanine.blog.models import BlogCategory, BlogPost
from mezzanine.conf.models import Setting
from mezzanine.forms import fields
from mezzanine.forms.models import Form
from mezzanine.generic.models import ThreadedComment
from mezzanine.pages.models import RichTextPage

DRAFT, PUBLISHED = 1, 2
Site.objects.get_or_create(id=1, defaults={"domain": "example.org", "name": "Harbour Museum"})
Setting.objects.create(name="SITE_TITLE", value="Harbour Museum")
sam = User.objects.create_superuser("sam", "sam@example.org", "low-tide-42")
lena, ravi, _ = (User.objects.create_user(n, f"{n}@example.org", is_staff=True) for n in ("lena", "ravi", "lenard"))
Group.objects.create(name="Editors")

pages = {}
for parent, title, text, status in [
    (None, "Visit", "Find us on the quay.", PUBLISHED),
    ("Visit", "Opening hours", "Daily from ten to five.", PUBLISHED),
    ("Visit", "Prices", "Adults pay 8 pounds.", PUBLISHED),
    ("Visit", "Parking", "Use the yard behind the fish market.", PUBLISHED),
    (None, "Schools", "We welcome classes of all ages.", PUBLISHED),
    ("Schools", "Prices", "Each pupil pays 3 pounds.", PUBLISHED),
    ("Schools", "Workshops", "Knots, flags and signals.", PUBLISHED),
    (None, "Exhibitions", "What is on show.", PUBLISHED),
    ("Exhibitions", "Lighthouses", "Lenses and keepers.", PUBLISHED),
    ("Exhibitions", "Lighthouses 2019", "This exhibition has closed.", PUBLISHED),
    ("Exhibitions", "Shipwrecks", "Finds from the bay.", DRAFT),
    ("Exhibitions", "Smugglers", "Brandy and lace.", DRAFT),
    (None, "About", "Founded in 1921.", PUBLISHED),
    ("About", "Trustees", "They meet each quarter.", PUBLISHED),
]:
    pages[title] = RichTextPage.objects.create(
        parent=pages.get(parent), title=title, content=f"<p>{text}</p>", status=status
    )

for title in ("Contact us", "Volunteer with us"):
    form = Form.objects.create(title=title, content="<p>Write to us.</p>", response="<p>Thank you.</p>")
    for label, kind in [("Name", fields.TEXT), ("Email", fields.EMAIL), ("Message", fields.TEXTAREA)]:
        form.fields.create(label=label, field_type=kind)

categories = {title: BlogCategory.objects.create(title=title) for title in ("News", "Events", "Conservation", "Misc")}
for month, (title, text, author, category, status) in enumerate(
    [
        ("A new roof", "The slates are on.", sam, "News", PUBLISHED),
        ("Cleaning the figurehead", "Six coats of paint came off.", lena, "Conservation", PUBLISHED),
        ("Spring fair", "Stalls on the quay.", ravi, "Events", PUBLISHED),
        ("Spring fair: thank you", "We raised 900 pounds.", ravi, "News", PUBLISHED),
        ("A gift from a captain", "We were left a brass sextant.", lena, "News", PUBLISHED),
        ("Night at the museum", "Bring a torch.", ravi, "Events", PUBLISHED),
        ("Mending the nets", "Slow work with hemp.", lena, "Conservation", PUBLISHED),
        ("Shanty evening", "All voices are welcome.", sam, "Events", PUBLISHED),
        ("Winter closure", "We close in January.", sam, "News", DRAFT),
        ("Winter lectures", "Four talks on tides.", lena, "Events", DRAFT),
    ],
    start=1,
):
    date = datetime(2025, month, 10, 9, tzinfo=UTC)
    post = BlogPost.objects.create(title=title, content=f"<p>{text}</p>", user=author, status=status, publish_date=date)
    post.categories.add(categories[category])

for post, name, text, public in [
    (3, "Maud", "Will there be cake?", True),
    (3, "Deals", "Cheap watches for sale", True),
    (6, "Maud", "Is it suitable for toddlers?", False),
    (6, "Otto", "We loved it last year.", False),
]:
    ThreadedComment.objects.create(
        content_object=BlogPost.objects.get(id=post),
        user_name=name,
        user_email=f"{name.lower()}@example.org",
        comment=text,
        is_public=public,
    )
ThreadedComment.objects.filter(object_pk="6").update(is_public=False)
for old, new in [("/hours/", "/visit/opening-hours/"), ("/tickets/", "/schools/prices/")]:
    Redirect.objects.create(site_id=1, old_path=old, new_path=new)
