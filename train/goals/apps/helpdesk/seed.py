"""Fills the help desk. It runs in Django's shell."""

from django.contrib.auth.models import User
from helpdesk.models import KBCategory, KBItem, Queue, Ticket

sam = User.objects.create_superuser("sam", "sam@example.org", "hill-walk-42")
lena = User.objects.create_user("lena", "lena@example.org", "quiet-please-7", is_staff=True)
ravi = User.objects.create_user("ravi", "ravi@example.org", "green-door-3", is_staff=True)
it, facilities, payroll = (
    Queue.objects.create(title=title, slug=title.lower(), allow_public_submission=True)
    for title in ("IT", "Facilities", "Payroll")
)
for queue, owner, priority, status, title, description in [
    (it, sam, 3, 1, "Printer jams on the second floor", "It jams on every double-sided job."),
    (it, sam, 2, 1, "VPN drops every hour", "It began after the last update."),
    (facilities, None, 3, 1, "Kitchen tap is leaking", "There is a puddle every morning."),
    (payroll, lena, 3, 1, "Overtime missing from November payslip", "Six hours were not paid."),
    (it, None, 4, 1, "Second monitor for reception", "The calendar needs its own screen."),
    (facilities, sam, 3, 3, "Meeting room is too cold", "The thermostat does nothing."),
    (it, None, 5, 1, "Cheap watches, best prices", "Buy now."),
    (it, ravi, 3, 4, "Laptop will not charge", "The light stays off."),
]:
    Ticket.objects.create(
        queue=queue,
        assigned_to=owner,
        priority=priority,
        status=status,
        title=title,
        description=description,
        submitter_email="jo@example.org",
    )
for name, question, answer in [
    ("Network", "How do I join the guest wifi?", "Ask reception for today's code."),
    ("Expenses", "How do I claim for travel?", "Send the receipts to Payroll within a month."),
]:
    category = KBCategory.objects.create(name=name, title=name, slug=name.lower(), description=f"{name} questions")
    KBItem.objects.create(category=category, title=question, question=question, answer=answer)
