"""Fills the wiki. It runs in Django's shell."""

from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.utils.text import slugify
from wiki.models import ArticleRevision, URLPath
from wiki.plugins.attachments.models import Attachment, AttachmentRevision

sam = User.objects.create_superuser("sam", "sam@example.org", "curtain-up-42")
lena, ravi, _ = (User.objects.create_user(name, f"{name}@example.org") for name in ("lena", "ravi", "lenard"))
for name in ("Crew", "Crew leads", "Trustees"):
    Group.objects.create(name=name)


def article(path):
    return URLPath.get_by_path(path).article


def write(path, title, text):
    parent, _, slug = path.rpartition("/")
    URLPath.create_urlpath(URLPath.get_by_path(parent), slug, title=title, content=text, user=lena)


def revise(path, user, message, **changes):
    revision = ArticleRevision()
    revision.inherit_predecessor(article(path))
    for key, value in {"user": user, "user_message": message, **changes}.items():
        setattr(revision, key, value)
    article(path).add_revision(revision)


def attach(path, name, description):
    attachment = Attachment.objects.create(article=article(path), original_filename=name)
    attachment.articles.add(article(path))
    file = ContentFile(description.encode(), name=name)
    AttachmentRevision.objects.create(attachment=attachment, file=file, description=description, user=lena)


CONTENTS = "\n\n[article_list depth:1]"
SECTIONS = ["Lighting", "Sound", "Front of House", "Productions", "Archive", "Contacts"]
links = "".join(f"\n* [{name}](/{slugify(name)}/)" for name in SECTIONS)
URLPath.create_root(title="Playhouse Handbook", content="How we run the theatre.\n" + links)
for path, title, text in [
    ("lighting", "Lighting", "Lamps, dimmers and the desk." + CONTENTS),
    ("sound", "Sound", "Microphones, speakers and playback." + CONTENTS),
    ("front-of-house", "Front of House", "All that the audience meets." + CONTENTS),
    ("productions", "Productions", "One page for each show." + CONTENTS),
    ("archive", "Archive", "Kept for the record only." + CONTENTS),
    ("contacts", "Contacts", "The caretaker is on extension 204."),
    ("lighting/checklist", "Pre-show checklist", "Warm the lamps."),
    ("lighting/desk", "Lighting desk", "Save the show file twice."),
    ("lighting/ladders", "Ladder safety", "Two people for every ladder."),
    ("lighting/radio-mics", "Radio microphones", "Change the batteries at the interval."),
    ("sound/checklist", "Pre-show checklist", "Test both speakers."),
    ("sound/desk", "Sound desk", "Mute all channels before switching off."),
    ("sound/loop", "Hearing loop", "The amplifier is under the stairs."),
    ("front-of-house/bar", "Bar", "The float is 50 pounds."),
    ("front-of-house/bar-stock", "Bar stock", "Count the bottles on Mondays."),
    ("front-of-house/tickets", "Ticket prices", "Adults pay 10 pounds."),
    ("front-of-house/fire", "Fire procedure", "## Alarm\n\nStop the show.\n\n## Assembly point\n\nThe car park."),
    ("front-of-house/lost", "Lost property", "Kept for a month. The defibrillator hangs beside the box."),
    ("productions/tempest-2024", "The Tempest (2024)", "Staged in the round."),
    ("productions/tempest-2019", "The Tempest (2019)", "Staged in the park."),
    ("productions/panto", "Pantomime", "Rehearsals start in October."),
    ("archive/tickets", "Ticket prices 2018", "Adults pay 7 pounds."),
    ("archive/raffle", "Raffle rules", "One prize for each ticket."),
    ("archive/tombola", "Tombola rules", "Numbers that end in five win."),
]:
    write(path, title, text)
for year in range(1990, 2018):
    write(f"archive/minutes-{year}", f"Minutes {year}", f"The annual meeting of {year} approved the accounts.")

revise("front-of-house/tickets", ravi, "Spring increase", content="Adults pay 12 pounds.")
revise("front-of-house/tickets", lena, "Add concessions", content="Adults pay 12 pounds. Students pay 8.")
revise("front-of-house/tickets", ravi, "Autumn increase", content="Adults pay 15 pounds. Students pay 9.")
revise("sound/desk", ravi, "Shorter", content="Just pull the plug.")
revise("productions/panto", sam, "Settled", locked=True)
revise("archive/raffle", sam, "No longer held", deleted=True)
revise("archive/tombola", sam, "No longer held", deleted=True)
attach("lighting/desk", "patch-2023.txt", "Last year's patch")
attach("lighting/desk", "patch-2024.txt", "Current patch")
attach("sound/desk", "channels.txt", "Channel list")
