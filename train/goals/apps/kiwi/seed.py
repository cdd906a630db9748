"""Fills Kiwi TCMS. It runs in Django's shell."""

from datetime import datetime

from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from tcms.bugs.models import Bug
from tcms.management.models import Build, Classification, Component, Priority, Product, Tag, Version
from tcms.testcases.models import TestCase, TestCaseStatus
from tcms.testplans.models import PlanType, TestPlan
from tcms.testruns.models import TestRun

Site.objects.update(domain="127.0.0.1", name="Kiwi TCMS")
ines = User.objects.create_superuser("ines", "ines@example.org", "slow-river-64")
omar = User.objects.create_user("omar", "omar@example.org", is_staff=True)
User.objects.create_user("greta", "greta@example.org", is_staff=True)
retail = Classification.objects.create(name="Retail")
builds = {}
for name in ("Web Shop", "Mobile App"):
    product = Product.objects.create(name=name, classification=retail)
    builds[name] = Build.objects.create(name="nightly", version=Version.objects.create(product=product, value="2.0"))
    for component in ("Accounts", "Payments"):
        Component.objects.create(product=product, name=component)
plans = {}
for product, name, kind in [
    ("Web Shop", "Checkout regression", "Regression"),
    ("Web Shop", "Checkout smoke", "Smoke"),
    ("Web Shop", "Customer accounts", "Function"),
    ("Web Shop", "Legacy catalogue", "Function"),
    ("Mobile App", "Android release", "Acceptance"),
    ("Mobile App", "iOS release", "Acceptance"),
]:
    version = builds[product].version
    plans[name] = TestPlan.objects.create(
        name=name,
        text="Run before each release.",
        author=ines,
        product=version.product,
        product_version=version,
        type=PlanType.objects.get_or_create(name=kind)[0],
    )
for plan, summary, status in [
    ("Checkout regression", "Pay by credit card", "CONFIRMED"),
    ("Checkout regression", "Pay by gift card", "CONFIRMED"),
    ("Checkout regression", "Apply a discount code", "CONFIRMED"),
    ("Checkout smoke", "Add an item to the basket", "CONFIRMED"),
    ("Customer accounts", "Log in with a valid password", "CONFIRMED"),
    ("Customer accounts", "Reset a forgotten password", "CONFIRMED"),
    ("Customer accounts", "Change the delivery address", "PROPOSED"),
    ("Legacy catalogue", "Order by fax", "PROPOSED"),
    ("Android release", "Receive a push notification", "CONFIRMED"),
    ("iOS release", "Unlock with Face ID", "CONFIRMED"),
]:
    case = TestCase.objects.create(
        summary=summary,
        text="Follow the usual steps, and check that no error appears.",
        author=ines,
        category=plans[plan].product.category.first(),
        priority=Priority.objects.get(value="P3"),
        case_status=TestCaseStatus.objects.get(name=status),
    )
    plans[plan].add_case(case)
TestCase.objects.get(pk=4).add_tag(Tag.objects.create(name="flaky"))
for plan, summary in [
    ("Checkout regression", "Sprint 14 checkout"),
    ("Checkout regression", "Sprint 15 checkout"),
    ("Customer accounts", "Sprint 15 accounts"),
    ("Checkout smoke", "Hotfix smoke"),
    ("Android release", "Android beta"),
    ("iOS release", "iOS beta"),
]:
    run = TestRun.objects.create(
        summary=summary,
        plan=plans[plan],
        build=builds[plans[plan].product.name],
        manager=ines,
        default_tester=ines,
        start_date=datetime(2026, 11, 2, 9),
    )
    for case in plans[plan].cases.filter(case_status__is_confirmed=True).order_by("pk"):
        run.create_execution(case=case)
for product, summary, assignee, is_open in [
    ("Web Shop", "Discount is applied twice", omar, True),
    ("Web Shop", "Reset email never arrives", None, True),
    ("Web Shop", "Logo is blurry on the receipt", ines, True),
    ("Web Shop", "Basket empties after login", omar, False),
    ("Mobile App", "Crash when rotating the screen", None, True),
    ("Mobile App", "Crash when the camera is denied", omar, True),
]:
    build = builds[product]
    Bug.objects.create(
        summary=summary,
        reporter=ines,
        assignee=assignee,
        status=is_open,
        product=build.version.product,
        version=build.version,
        build=build,
    )
