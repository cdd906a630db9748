"""Fills the forum. It runs in Django's shell."""

from django.contrib.auth.models import User
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.forum_polls.models import TopicPoll, TopicPollOption
from machina.apps.forum_conversation.models import Post, Topic

sam = User.objects.create_superuser("sam", "sam@example.org", "hill-walk-42")
lena, ravi, jo = (User.objects.create_user(name, f"{name}@example.org") for name in ("lena", "ravi", "jo"))
growing = Forum.objects.create(name="Growing", type=Forum.FORUM_CAT)
vegetables, fruit = (Forum.objects.create(name=name, type=0, parent=growing) for name in ("Vegetables", "Fruit"))
community = Forum.objects.create(name="Community", type=Forum.FORUM_CAT)
swaps, events = (Forum.objects.create(name=name, type=0, parent=community) for name in ("Swap shop", "Events"))

for forum, subject, posts in [
    (vegetables, "Tomato blight again", [(lena, "Brown patches on every leaf."), (ravi, "Water from below.")]),
    (vegetables, "When to plant garlic", [(jo, "Is November too late?"), (sam, "Any time before Easter.")]),
    (vegetables, "Pruning apple trees", [(ravi, "How much can I take off in one winter?")]),
    (fruit, "Netting for raspberries", [(lena, "The blackbirds get them all.")]),
    (fruit, "Best strawberry varieties", [(jo, "Which ones crop longest?")]),
    (swaps, "Wheelbarrow going spare", [(sam, "Free to whoever collects it.")]),
    (swaps, "Cheap watches", [(jo, "Buy now.")]),
    (events, "Spring open day", [(lena, "Which day suits everyone?")]),
    (events, "Site rules", [(sam, "No bonfires before six, and keep the gate shut.")]),
]:
    topic = Topic.objects.create(forum=forum, poster=posts[0][0], subject=subject, type=0, status=0)
    for index, (poster, text) in enumerate(posts):
        Post.objects.create(topic=topic, poster=poster, subject=f"Re: {subject}" if index else subject, content=text)

poll = TopicPoll.objects.create(topic=Topic.objects.get(subject="Spring open day"), question="Which day?")
for day in ("Friday", "Saturday", "Sunday"):
    TopicPollOption.objects.create(poll=poll, text=day)
Post.objects.create(topic_id=5, poster=ravi, subject="Try Albion", content="It crops until October.", approved=False)
sam.topic_subscriptions.add(1)
