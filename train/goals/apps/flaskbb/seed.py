"""Fills FlaskBB with the forum of a cycling club."""

from datetime import UTC, datetime, timedelta
from itertools import count
from uuid import uuid4

from conversations.models import Conversation, Message
from flaskbb.extensions import db, pluggy
from flaskbb.forum.models import Category, Forum, Post, Report, Topic
from flaskbb.plugins.models import PluginRegistry
from flaskbb.user.models import Group, User
from flaskbb.utils import populate
from flaskbb.utils.settings import flaskbb_config
from serve import app

# Name, group and location.
USERS = [
    ("hanna", "admin", "Millbrook"),
    ("oscar", "mod", "Eastleigh"),
    ("priya", "member", "Romsey"),
    ("tom_b", "member", "Totton"),
    ("tom_w", "member", "Winchester"),
    ("lucia", "member", "Hythe"),
    ("dealz4u", "member", ""),
    ("grumpy_gus", "member", "Netley"),
    ("felix", "member", "Hamble"),
    ("testaccount", "member", ""),
]
FORUMS = {
    "Club": [("Announcements", "News from the committee"), ("Introductions", "Say hello")],
    "Riding": [
        ("Road Rides", "Club runs and sportives"),
        ("Gravel Rides", "Tracks and bridleways"),
        ("Touring", "Trips of several days"),
    ],
    "Equipment": [
        ("Workshop", "Repairs and maintenance"),
        ("For Sale", "Bikes and parts on offer"),
        ("Wanted", "Things that members are looking for"),
        ("Sandbox", "Try out the editor here"),
    ],
    "Archive": [],
}
# Forum, title, and the posts as "author: text".
TOPICS = [
    ("Announcements", "Forum rules", ["hanna: Be kind, stay on topic, and do not advertise businesses."]),
    ("Announcements", "Annual meeting 2025", ["hanna: We meet in the village hall.", "priya: I will take minutes."]),
    ("Announcements", "Annual meeting 2026", ["hanna: We meet in the library.", "oscar: I will bring the accounts."]),
    ("Announcements", "Club jersey order", ["oscar: Tell me your size.", "lucia: A medium for me, please."]),
    ("Introductions", "Hello from Hythe", ["lucia: I have just moved here and ride a steel tourer."]),
    (
        "Road Rides",
        "Sunday cafe ride",
        ["hanna: We leave the square at nine.", "tom_b: Count me in.", "tom_w: Is the cafe open in winter?"],
    ),
    ("Road Rides", "Saturday hill repeats", ["oscar: Five times up Beacon Hill.", "priya: Three will do for me."]),
    ("Road Rides", "Best tyres for muddy bridleways", ["tom_w: My slicks spin in the mud. What do you use?"]),
    ("Gravel Rides", "New Forest loop", ["priya: Sixty kilometres, mostly on tracks.", "hanna: I can lead it."]),
    ("Touring", "Crossing the Alps in June", ["lucia: Which passes are open by then?", "oscar: Most of them."]),
    (
        "Workshop",
        "Squeaky disc brakes",
        [
            "tom_b: My front brake howls in the rain.",
            "oscar: Clean the rotor with alcohol and sand the pads.",
            "dealz4u: Cheap watches and sunglasses, message me now!",
            "tom_b: That cured it, thanks.",
        ],
    ),
    ("Workshop", "Squeaky bottom bracket", ["priya: It creaks on every climb.", "grumpy_gus: Learn to use a spanner."]),
    ("Workshop", "Tubeless setup guide", ["hanna: Tape the rim, fit the valve, add sealant and inflate."]),
    ("For Sale", "Steel touring frame, 56 cm", ["tom_w: A few scratches, no dents.", "lucia: I will take it."]),
    ("For Sale", "Carbon wheelset", ["oscar: Ridden for one season.", "tom_b: Are they for rim brakes?"]),
    ("For Sale", "Earn money from home", ["dealz4u: Thousands a week with no effort."]),
    ("Wanted", "Child seat for a rear rack", ["priya: Any make will do."]),
]
CONVERSATIONS = [
    ("oscar", "Hall booking", "The hall wants a deposit by Friday."),
    ("priya", "Membership renewal", "Can I pay by bank transfer?"),
    ("tom_w", "Lost water bottle", "Did anyone pick up a blue bottle?"),
    ("lucia", "Membership card", "My card has not arrived yet."),
]
hours = count(step=7)


def later() -> datetime:
    return datetime(2026, 3, 2, 9, tzinfo=UTC) + timedelta(hours=next(hours))


def add_users() -> dict[str, User]:
    users = {}
    for name, group, location in USERS:
        user = populate.create_user(name, "chain-and-cog-52", f"{name}@example.org", group)
        user.location, user.language, user.theme = location, "en", "aurora"
        users[name] = user.save()
    users["hanna"].signature = "Club secretary"
    users["grumpy_gus"].ban()
    users["felix"].activated = False
    # Lifting a ban fails if more than one group has no special role.
    Group(name="Ride Leaders", description="Lead the club runs", mod=True).save()
    Group(name="Race Team", description="Riders with a racing licence", mod=True).save()
    Group(name="Race Team 2019", description="No longer used", mod=True).save()
    return users


def add_forums() -> dict[str, Forum]:
    forums = {}
    for position, (name, entries) in enumerate(FORUMS.items(), 1):
        category = Category(title=name, description="", position=position).save()
        for place, (title, description) in enumerate(entries, 1):
            forums[title] = Forum(title=title, description=description, position=place, category_id=category.id).save()
    return forums


def add_topics(users: dict[str, User], forums: dict[str, Forum]) -> dict[str, Topic]:
    topics = {}
    for forum, title, posts in TOPICS:
        topic = topics[title] = Topic(title=title)
        for number, line in enumerate(posts):
            author, text = line.split(": ", 1)
            post = Post(content=text)
            if number == 0:
                topic.save(user=users[author], forum=forums[forum], post=post)
            else:
                post.save(user=users[author], topic=topic)
            post.date_created = topic.last_updated = forums[forum].last_post_created = later()
        topic.date_created = topic.first_post.date_created
    return topics


def add_conversations(users: dict[str, User]) -> None:
    for name, subject, text in CONVERSATIONS:
        sender, shared = users[name], uuid4()
        for owner in (users["hanna"], sender):
            Conversation(
                subject=subject, shared_id=shared, user_id=owner.id, from_user_id=sender.id, to_user_id=1
            ).save(Message(message=text, user_id=sender.id))


def main() -> None:
    db.create_all()
    populate.create_default_groups()
    populate.create_default_settings()
    flaskbb_config["PROJECT_TITLE"] = "Solent Wheelers"
    flaskbb_config["PROJECT_SUBTITLE"] = "The forum of our cycling club"
    for name in ("conversations", "portal"):
        plugin = PluginRegistry(name=name)
        plugin.enabled = True
        plugin.save()
        if plugin.is_installable:
            plugin.add_settings(pluggy.get_plugin(name).SETTINGS)
    users = add_users()
    forums = add_forums()
    forums["Workshop"].moderators.append(users["oscar"])
    topics = add_topics(users, forums)
    topics["Forum rules"].important = topics["Annual meeting 2025"].important = True
    topics["Club jersey order"].locked = True
    for title in ("New Forest loop", "Carbon wheelset"):
        users["hanna"].track_topic(topics[title])
    Report(reason="Spam about watches").save(post=topics["Squeaky disc brakes"].posts[2], user=users["tom_b"])
    Report(reason="Rude answer").save(post=topics["Squeaky bottom bracket"].posts[1], user=users["priya"])
    add_conversations(users)
    db.session.commit()


with app.test_request_context():
    main()
