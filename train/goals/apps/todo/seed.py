"""Fills the lists. It runs in Django's shell."""

from django.contrib.auth.models import Group, User
from django.utils.text import slugify
from todo.models import Comment, Task, TaskList

office, marketing = (Group.objects.create(name=name) for name in ("Office", "Marketing"))
people = {}
for first, last in [("Maya", "Brandt"), ("Tom", "Okafor"), ("Priya", "Nair"), ("Luis", "Ortega")]:
    name = first.lower()
    people[name] = User.objects.create_user(
        name, f"{name}@example.org", "paper-boat-58", first_name=first, last_name=last, is_staff=True
    )
    people[name].groups.add(office, marketing)
lists = {}
for group, name in [
    (office, "Office move"),
    (office, "Office supplies"),
    (office, "Tickets"),
    (office, "Summer party"),
    (marketing, "Website"),
    (marketing, "Newsletter"),
    (marketing, "Old ideas"),
]:
    lists[name] = TaskList.objects.create(group=group, name=name, slug=slugify(name))
for name, title, owner, due, done, note in [
    ("Office move", "Book the removal van", "maya", "2030-03-04", False, "It must take twelve desks."),
    ("Office move", "Order packing boxes", "tom", "2030-02-18", False, ""),
    ("Office move", "Cancel the old internet contract", None, None, False, "One month's notice."),
    ("Office move", "Sign the new lease", "maya", None, True, ""),
    ("Office supplies", "Order printer toner", "luis", None, False, "Black only."),
    ("Office supplies", "Order printer paper", None, None, False, ""),
    ("Office supplies", "Buy coffee beans", "tom", None, True, ""),
    ("Tickets", "Door buzzer is broken", None, None, False, "Couriers cannot get in."),
    ("Summer party", "Find a caterer", "priya", "2030-05-10", False, "Forty guests, some vegan."),
    ("Summer party", "Hire a magician", None, None, False, ""),
    ("Website", "Update the pricing page", "maya", "2030-01-31", False, ""),
    ("Website", "Renew the domain name", "luis", "2030-04-01", False, "The registrar sends a reminder."),
    ("Website", "Write the customer interview", "priya", None, False, ""),
    ("Newsletter", "Draft the March issue", "priya", "2030-02-25", False, ""),
    ("Old ideas", "Branded umbrellas", None, None, False, ""),
]:
    task = Task.objects.create(
        task_list=lists[name], title=title, due_date=due, completed=done, note=note, created_by=people["maya"]
    )
    if owner:
        task.assigned_to.add(people[owner])
Comment.objects.create(task_id=9, author=people["priya"], body="I have asked two firms for a quote.")
