# mypy: disable-error-code="import-not-found"
"""Fills the bakery's site. It runs in Django's shell."""

from django.contrib.auth.models import User
from django.utils.text import slugify
from home.models import Article, HomePage, Supplier
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Collection

owner = User.objects.create_superuser("nora", "nora@example.org", "rye-bread-42", first_name="Nora", last_name="Quinn")
User.objects.create_user("felix", "felix@example.org", first_name="Felix", last_name="Braun")
User.objects.create_user("imani", "imani@example.org", first_name="Imani", last_name="Okoro")

home = HomePage.objects.get()
drafts = ["Autumn menu"]
for title in ["About us", "Opening hours", "Sourdough workshop", "Easter specials", "Wedding cakes", *drafts]:
    page = home.add_child(instance=Article(title=title, slug=slugify(title), owner=owner, live=False))
    revision = page.save_revision(user=owner, log_action=True)
    if title not in drafts:
        revision.publish(user=owner)

for name, town in [("Hilltop Mill", "Ludlow"), ("Brook Dairy", "Frome"), ("Cocoa Brothers", "Bristol")]:
    Supplier.objects.create(name=name, town=town)
Redirect.add_redirect("/cakes", "https://example.org/cakes")
Collection.get_first_root_node().add_child(name="Shop photos")
