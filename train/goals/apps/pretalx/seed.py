"""Fills pretalx. It runs in Django's shell."""

from datetime import UTC, date, datetime

from pretalx.common.models.settings import GlobalSettings
from pretalx.event.models import Event
from pretalx.event.utils import create_organiser_with_team
from pretalx.person.models import SpeakerProfile, User
from pretalx.schedule.models import Room
from pretalx.submission.models import Submission, SubmissionType, Tag, Track

GlobalSettings().settings.update_check_enabled = False
hana = User.objects.create_user(email="hana@example.org", password="tall-ladder-27", name="Hana Novak")
organiser, team = create_organiser_with_team(name="Harbour Tech", slug="harbour", users=[hana])
team.all_events = team.is_reviewer = team.can_change_event_settings = team.can_change_submissions = True
team.save()
event = Event.objects.create(
    name="HarbourConf",
    slug="conf",
    organiser=organiser,
    is_public=True,
    date_from=date(2030, 6, 12),
    date_to=date(2030, 6, 13),
    email="team@example.org",
    locale_array="en",
    locale="en",
)
event.cfp.deadline = datetime(2030, 2, 28, 23, tzinfo=UTC)
event.cfp.save()
event.review_phases.update(is_active=False)
event.review_phases.filter(position=0).update(is_active=True, can_change_submission_state=True)
talk = event.cfp.default_type
workshop = SubmissionType.objects.create(event=event, name="Workshop", default_duration=90)
web, data, community = (
    Track.objects.create(event=event, name=name, color=color)
    for name, color in [("Web", "#1f77b4"), ("Data", "#2c802c"), ("Community", "#9467bd")]
)
for position, (name, capacity) in enumerate([("Main Hall", 300), ("Small Hall", 80), ("Basement", 25)]):
    Room.objects.create(event=event, name=name, capacity=capacity, position=position)
for name in ("beginner", "sponsored"):
    Tag.objects.create(event=event, tag=name, color="#555555")
speakers = {}
for name in ("Alice Moreau", "Ben Carter", "Chen Wei", "Dara Quinn", "Elif Kaya", "Ben Castillo"):
    speakers[name] = User.objects.create_user(
        email=name.lower().replace(" ", ".") + "@example.org", name=name, code=name.upper().replace(" ", "")[:6]
    )
    SpeakerProfile.objects.create(user=speakers[name], event=event, biography="Writes software for a living.")
for code, title, speaker, kind, track, state in [
    ("FORMS1", "Accessible forms in practice", "Alice Moreau", talk, web, "submitted"),
    ("POSTG1", "Postgres for beginners", "Ben Carter", workshop, data, "submitted"),
    ("POSTG2", "Scaling Postgres to a billion rows", "Chen Wei", talk, data, "confirmed"),
    ("MENTOR", "Mentoring junior developers", "Dara Quinn", talk, community, "accepted"),
    ("CHAINS", "Blockchain for pets", "Ben Castillo", talk, web, "submitted"),
    ("MEETUP", "Running a local meetup", "Elif Kaya", talk, web, "submitted"),
    ("STYLES", "Modern CSS layouts", "Alice Moreau", talk, web, "confirmed"),
    ("CHARTS", "Charts that tell the truth", "Elif Kaya", talk, data, "submitted"),
    ("TESTTT", "Test entry", "Ben Carter", talk, web, "submitted"),
]:
    proposal = Submission.objects.create(
        event=event,
        code=code,
        title=title,
        abstract="What we tried, what went wrong and what we learned.",
        submission_type=kind,
        track=track,
        state=state,
        content_locale="en",
    )
    proposal.speakers.add(speakers[speaker])
    proposal.update_talk_slots()
Submission.objects.get(code="MENTOR").send_state_mail()
