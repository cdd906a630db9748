"""Fills pretix. It runs in Django's shell."""

from datetime import UTC, datetime
from decimal import Decimal

from django.db import transaction
from pretix.base.models import Event, InvoiceAddress, Order, OrderPosition, Organizer, User
from pretix.base.settings import GlobalSettingsObject

GlobalSettingsObject().settings.update_check_perform = False
rosa = User.objects.create_user("rosa@example.org", "blue-curtain-19", fullname="Rosa Lind")
organizer = Organizer.objects.create(name="Riverside Arts", slug="arts")
team = organizer.teams.create(
    name="Box office", all_events=True, all_event_permissions=True, all_organizer_permissions=True
)
team.members.add(rosa)
events = {}
for slug, name, month in [("jazz", "Jazz Festival", 7), ("comedy", "Comedy Night", 9)]:
    event = events[slug] = Event.objects.create(
        organizer=organizer,
        slug=slug,
        name=name,
        currency="EUR",
        date_from=datetime(2030, month, 12, 19, tzinfo=UTC),
        location="Riverside Hall",
        live=True,
        plugins="pretix.plugins.sendmail,pretix.plugins.statistics,pretix.plugins.checkinlists",
    )
    event.settings.payment_manual__enabled = True
    event.settings.contact_mail = "tickets@example.org"
    event.checkin_lists.create(name="Front door", all_products=True)
jazz = events["jazz"]
tickets, extras = jazz.categories.create(name="Tickets"), jazz.categories.create(name="Extras")
items = {}
for slug, category, name, price, quota, size in [
    ("jazz", tickets, "Day ticket", 40, "Hall seats", 300),
    ("jazz", tickets, "Student day ticket", 25, "Hall seats", 300),
    ("jazz", tickets, "Weekend pass", 70, "Hall seats", 300),
    ("jazz", tickets, "Early bird pass", 55, "Hall seats", 300),
    ("jazz", extras, "T-shirt", 18, "Shirts", 50),
    ("jazz", extras, "Parking", 6, "Car park", 40),
    ("comedy", None, "Standard seat", 15, "Studio seats", 90),
]:
    items[name] = events[slug].items.create(
        name=name, default_price=price, category=category, admission=category != extras
    )
    events[slug].quotas.get_or_create(name=quota, size=size)[0].items.add(items[name])
for code, value in [("PRESS2030", 100), ("FRIENDS10", 10), ("OLDPROMO", 15)]:
    jazz.vouchers.create(code=code, price_mode="percent", value=value, max_usages=5)
for code, name, product, status in [
    ("A7K3M", "Anna Berg", "Weekend pass", "p"),
    ("B8L4N", "Jonas Weber", "Day ticket", "n"),
    ("C9M7P", "Jonas Winter", "Day ticket", "p"),
    ("D3N8Q", "Fatima Aziz", "Student day ticket", "n"),
    ("E4P9R", "Peter Hall", "Weekend pass", "n"),
    ("F7Q3S", "Sofia Rossi", "Early bird pass", "p"),
    ("G8R4T", "Mark Ellis", "Standard seat", "p"),
]:
    item = items[product]
    parts = {"_scheme": "full", "full_name": name}
    with transaction.atomic():
        order = Order.objects.create(
            event=item.event,
            code=code,
            status=status,
            email=name.lower().replace(" ", ".") + "@example.org",
            locale="en",
            datetime=datetime(2026, 11, 3, 10, tzinfo=UTC),
            expires=datetime(2030, 5, 1, 23, 59, 59, tzinfo=UTC),
            total=Decimal(item.default_price),
            sales_channel=organizer.sales_channels.get(identifier="web"),
        )
        InvoiceAddress.objects.create(order=order, name_parts=parts)
        OrderPosition.objects.create(order=order, item=item, price=order.total, attendee_name_parts=parts)
        order.create_transactions(is_new=True)
        order.payments.create(provider="manual", amount=order.total, state="confirmed" if status == "p" else "created")
