"""Fills Postorius and Mailman's core. It runs in Django's shell."""

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from django_mailman3.lib.mailman import get_mailman_client, get_mailman_user
from django_mailman3.models import MailDomain
from mailman.app.moderator import hold_message
from mailman.config import config
from mailman.interfaces.listmanager import IListManager
from mailman.testing.helpers import specialized_message_from_string
from sqlalchemy import text
from zope.component import getUtility

Site.objects.update(domain="127.0.0.1", name="Alderbrook Lists")
client = get_mailman_client()
nora = User.objects.create_superuser("nora", "nora@example.org", "green-kettle-51", first_name="Nora", last_name="Vik")
EmailAddress.objects.create(user=nora, email=nora.email, verified=True, primary=True)
get_mailman_user(nora)
for host, description in [
    ("alderbrook.example", "Clubs of the town"),
    ("school.example", "Alderbrook primary school"),
    ("oldfair.example", "The fair that ended in 2019"),
]:
    client.create_domain(host, description=description)
    MailDomain.objects.create(site_id=1, mail_domain=host)
people = {
    "nora": ("nora@example.org", "Nora Vik"),
    "amir": ("amir.haddad@example.com", "Amir Haddad"),
    "bea": ("bea.lindqvist@example.net", "Bea Lindqvist"),
    "carl": ("carl.jensen@example.com", "Carl Jensen"),
    "carla": ("carla.jansen@example.net", "Carla Jansen"),
    "dmitri": ("dmitri.orlov@example.org", "Dmitri Orlov"),
    "elif": ("elif.kaya@example.com", "Elif Kaya"),
    "femi": ("femi.okafor@example.net", "Femi Okafor"),
}
agreed = {"pre_verified": True, "pre_confirmed": True, "pre_approved": True}
lists = {}
for address, description, members, owners, moderators in [
    ("garden@alderbrook.example", "Allotments and gardening", "nora amir bea carl carla", "nora bea", "carl"),
    ("garden-committee@alderbrook.example", "Running the allotment society", "nora bea carl", "nora", ""),
    ("choir@alderbrook.example", "Rehearsals and concerts", "nora carla dmitri elif", "nora", "elif dmitri"),
    ("cycling@alderbrook.example", "Weekend bike rides", "amir carl carla femi", "nora femi", ""),
    ("bookclub@alderbrook.example", "One novel a month", "bea elif", "nora", ""),
    ("jubilee@alderbrook.example", "Last year's street party", "amir", "nora", ""),
    ("parents@school.example", "News for families", "nora amir dmitri femi", "nora", "amir"),
    ("teachers@school.example", "The staff room", "elif carla", "nora", ""),
]:
    name, host = address.split("@")
    lists[name] = client.get_domain(host).create_list(name)
    lists[name].settings["description"] = description
    lists[name].settings.save()
    for person in members.split():
        lists[name].subscribe(*people[person], **agreed)
    for person in owners.split():
        lists[name].add_owner(people[person][0])
    for person in moderators.split():
        lists[name].add_moderator(people[person][0])
lists["choir"].settings["subscription_policy"] = "moderate"
lists["choir"].settings.save()
for applicant in [("greta.moss@example.com", "Greta Moss"), ("hugo.brandt@example.net", "Hugo Brandt")]:
    lists["choir"].subscribe(*applicant, pre_verified=True, pre_confirmed=True)
for banned in ("offers@cheap-pills.example", "winner@lottery.example"):
    client.bans.add(banned)
for banned in ("rex.baker@example.com", "rita.baker@example.com"):
    lists["cycling"].bans.add(banned)
for number, (address, sender, subject, body) in enumerate(
    [
        ("garden@alderbrook.example", "ivy.stone@example.com", "Spare tomato seedlings", "I have twelve to give away."),
        ("garden@alderbrook.example", "deals@watches.example", "Luxury watches at half price", "Order today."),
        ("garden@alderbrook.example", "joe.marsh@example.net", "Spare wheelbarrow wanted", "Mine has lost its wheel."),
        ("parents@school.example", "kim.adler@example.com", "Lost blue raincoat", "It was left in the gym."),
    ]
):
    headers = f"From: {sender}\nTo: {address}\nSubject: {subject}\nMessage-ID: <{number}@example.org>"
    message = specialized_message_from_string(f"{headers}\n\n{body}\n")
    hold_message(getUtility(IListManager).get(address), message, {}, "The message is not from a list member")
config.db.store.execute(text("create table decision (request integer primary key, action)"))
config.db.commit()
