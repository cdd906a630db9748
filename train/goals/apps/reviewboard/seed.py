"""Fills Review Board. It runs in Django's shell."""

import reviewboard
from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from djblets.siteconfig.models import SiteConfiguration
from reviewboard.reviews.models import DefaultReviewer, Group, Review, ReviewRequest, ReviewRequestDraft

reviewboard.finalize_setup()
Site.objects.update(domain="127.0.0.1")
configuration = SiteConfiguration.objects.get_current()
for key in ("avatars_enabled", "send_support_usage_stats"):
    configuration.set(key, False)
configuration.set("avatars_migrated", True)
configuration.save()
reviewboard.initialize()
# A form stores its defaults when it is saved, which would look like a change.
configuration = SiteConfiguration.objects.get_current()
for key in configuration.get_defaults():
    if key.startswith(("auth_", "diffviewer_", "mail_")):
        configuration.set(key, configuration.get(key))
configuration.save()

users = {"maya": User.objects.create_superuser("maya", "maya@example.org", "quiet-harbor-38")}
for username, first, last in [
    ("maya", "Maya", "Lund"),
    ("tomas", "Tomas", "Reyes"),
    ("thomas", "Thomas", "Keller"),
    ("priya", "Priya", "Nair"),
    ("owen", "Owen", "Gallagher"),
    ("lena", "Lena", "Fischer"),
]:
    users[username], _ = User.objects.update_or_create(
        username=username, defaults={"first_name": first, "last_name": last, "email": f"{username}@example.org"}
    )
    profile = users[username].get_profile()
    profile.first_time_setup_done = True
    profile.save()
groups = {}
for name, title, members in [
    ("backend", "Backend", "maya tomas priya"),
    ("frontend", "Frontend", "owen lena"),
    ("security", "Security", "priya thomas"),
    ("docs", "Documentation", "maya lena"),
    ("mobile", "Mobile Apps", "owen thomas"),
    ("mobile-legacy", "Old Mobile Apps", ""),
]:
    groups[name] = Group.objects.create(name=name, display_name=title, mailing_list=f"{name}@example.org")
    for member in members.split():
        groups[name].users.add(users[member])
for name, pattern, group in [("Stylesheets", r".*\.css", "frontend"), ("Migrations", "migrations/.*", "backend")]:
    DefaultReviewer.objects.create(name=name, file_regex=pattern).groups.add(groups[group])
requests = []
for author, summary, description, group, people in [
    ("maya", "Add rate limiting to the login endpoint", "Allows five attempts a minute.", "backend", "priya"),
    ("maya", "Add rate limiting to the search endpoint", "Allows sixty queries a minute.", "backend", "tomas"),
    ("maya", "Rewrite the installation guide", "The old steps no longer work.", "docs", "lena"),
    ("maya", "Try a GraphQL gateway", "An experiment in front of the REST API.", "backend", "tomas"),
    ("tomas", "Fix rounding in invoice totals", "Totals were off by a cent.", "backend", "maya"),
    ("tomas", "Export invoices as CSV", "The accountants asked for it.", "backend", "priya"),
    ("priya", "Rotate the session signing keys", "Old keys stay valid for a day.", "security", "maya"),
    ("owen", "Dark theme for the settings page", "Follows the system preference.", "frontend", "lena"),
    ("lena", "Translate the help pages into German", "Covers the first ten articles.", "docs", "maya"),
    ("thomas", "Offline mode for the Android app", "Queues changes until the network is back.", "mobile", "owen"),
    ("maya", "Upgrade the PostgreSQL driver", "Needed for the new server.", "backend", "tomas"),
    ("maya", "Cache exchange rates", "Saves a call on every checkout.", "backend", "priya"),
]:
    request = ReviewRequest.objects.create(users[author], None)
    draft = ReviewRequestDraft.create(request)
    draft.summary, draft.description, draft.branch = summary, description, "main"
    draft.testing_done = "Unit tests pass."
    draft.save()
    draft.target_groups.add(groups[group])
    draft.target_people.add(users[people])
    request.publish(users[author])
    requests.append(request)
for number, reviewer, text, issue in [
    (1, "priya", "Nearly there.", "The limit should be configurable."),
    (2, "tomas", "One small thing.", "Rename the counter variable."),
    (5, "priya", "The arithmetic looks right to me.", ""),
    (8, "lena", "Is the contrast high enough?", ""),
]:
    review = Review.objects.create(review_request=requests[number - 1], user=users[reviewer], body_top=text)
    if issue:
        review.general_comments.create(text=issue, issue_opened=True, issue_status="O")
    review.publish()
requests[10].close(ReviewRequest.SUBMITTED, users["maya"])
requests[11].close(ReviewRequest.DISCARDED, users["maya"])
users["maya"].get_profile().star_review_request(requests[8])
