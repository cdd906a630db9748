"""Fills the forum. It runs in Django's shell."""

from django.contrib.auth.models import User
from django.utils import timezone
from djconfig.models import Config
from spirit.category.models import Category
from spirit.comment.flag.models import CommentFlag, Flag
from spirit.comment.history.models import CommentHistory
from spirit.comment.models import Comment
from spirit.topic.models import Topic
from spirit.topic.private.models import TopicPrivate

sam = User.objects.create_superuser("sam", "sam@example.org", "big-ring-42")
lena, ravi, lenard, deals = (
    User.objects.create_user(n, f"{n}@example.org") for n in ["lena", "ravi", "lenard", "deals"]
)
for key, value in {"site_name": "Valley Wheelers", "topics_per_page": "12", "_updated_at": timezone.now()}.items():
    Config.objects.create(key=key, value=str(value))

rides, workshop, market = (Category.objects.create(title=title) for title in ("Rides", "Workshop", "Market"))
sale, wanted = (Category.objects.create(title=title, parent=market) for title in ("For sale", "Wanted"))
private = Category.objects.get(is_private=True)

for category, title, comments in [
    (rides, "Coast ride 2023", [(lena, "Ninety miles into the wind.")]),
    (workshop, "Wheel building evening", [(ravi, "Bring your own spokes.")]),
    (rides, "Cafe stops", [(lenard, "The mill does the best flapjack.")]),
    (rides, "Coast ride 2024", [(lena, "Same route, the other way round."), (ravi, "Count me in.")]),
    (rides, "Sunday club run", [(sam, "We leave at nine."), (lena, "I will bring a pump."), (ravi, "I will be late.")]),
    (rides, "Saturday club run", [(lena, "A gentle loop for beginners.")]),
    (rides, "Club rules", [(sam, "Mudguards from October.")]),
    (workshop, "Squealing disc brakes", [(lenard, "Any cure?"), (ravi, "Clean the rotors."), (lena, "Buy new pads.")]),
    (workshop, "Squealing rim brakes", [(ravi, "Only in the wet."), (deals, "Cheap watches here.")]),
    (workshop, "Tandem for sale", [(lena, "Blue, and hardly ridden.")]),
    (sale, "Turbo trainer", [(sam, "Yours for 60 pounds.")]),
    (wanted, "Turbo trainer", [(lenard, "Has anyone a spare one?")]),
    (sale, "Panniers", [(ravi, "A waterproof pair."), (lenard, "What a silly price.")]),
    (rides, "Hill climb results", [(ravi, "Lena won by four seconds.")]),
    (workshop, "Tubeless tyres", [(lena, "Are they worth the mess?")]),
    (private, "Clubhouse keys", [(sam, "Who has the spare set?"), (lena, "I do.")]),
    (private, "Clubhouse rent", [(ravi, "It is due on Friday."), (sam, "Paid.")]),
]:
    topic = Topic.objects.create(user=comments[0][0], category=category, title=title, comment_count=len(comments))
    for user, text in comments:
        Comment.objects.create(user=user, topic=topic, comment=text, comment_html=f"<p>{text}</p>")
        if category is private:
            TopicPrivate.objects.create(user=user, topic=topic)

Topic.objects.filter(title="Hill climb results").update(is_closed=True)
edited = Comment.objects.filter(comment="We leave at nine.")
edited.update(modified_count=1)
for hour in ("eight", "nine"):
    CommentHistory.objects.create(comment_fk=edited.get(), comment_html=f"<p>We leave at {hour}.</p>")
flagged = Comment.objects.get(comment="What a silly price.")
CommentFlag.objects.create(comment=flagged)
Flag.objects.create(user=ravi, comment=flagged, reason=1, body="Rude")
