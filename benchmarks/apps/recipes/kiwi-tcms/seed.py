"""Four accounts, and two products, each with a plan, its cases, a run and a bug."""

import os
from datetime import datetime

from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from django.db.models import DateTimeField
from tcms.bugs.models import Bug
from tcms.management.models import Classification, Component, Priority, Product, Tag, Version
from tcms.testcases.models import TestCase, TestCaseStatus
from tcms.testplans.models import PlanType, TestPlan
from tcms.testruns.models import TestRun

PLANS = {
    ("Garden shop", "checkout"): (
        "Pay with a voucher",
        "Change the delivery address",
        "Empty the basket",
        "Round the total",
        "Order as a guest",
    ),
    ("Ferry planner", "timetable"): ("Find the last crossing", "Book a bicycle", "Cancel a ticket"),
}

Site.objects.update(domain="example.com", name="Sample")
demo = User.objects.create_superuser("demo", "demo@example.com", os.environ["PASSWORD"])
people = [
    demo,
    *(User.objects.create_user(name, f"{name}@example.com") for name in ("alice", "bob", "carol")),
]
web = Classification.objects.create(name="Web")
tags = [Tag.objects.create(name=name) for name in ("smoke", "mobile", "slow")]
priorities = list(Priority.objects.order_by("pk"))
for (name, area), summaries in PLANS.items():
    product = Product.objects.create(name=name, classification=web)
    version = Version.objects.create(product=product, value="Spring")
    build = version.build.first()
    parts = [
        Component.objects.create(name=part, product=product, initial_owner=demo)
        for part in ("Forms", "Search")
    ]
    plan = TestPlan.objects.create(
        name=f"{name} {area}",
        text=f"All checks of the {area}.",
        product=product,
        product_version=version,
        author=demo,
        type=PlanType.objects.earliest("pk"),
    )
    run = TestRun.objects.create(
        summary=f"Weekly {area} run", plan=plan, build=build, manager=demo, default_tester=demo
    )
    for n, summary in enumerate(summaries):
        case = TestCase.objects.create(
            summary=summary,
            text=f"Sample case: {summary.lower()}.",
            case_status=TestCaseStatus.objects.get(is_confirmed=True),
            category=product.category.first(),
            priority=priorities[n % 3],
            author=people[n % 4],
        )
        case.add_tag(tags[n % 3])
        case.add_component(parts[n % 2])
        plan.add_case(case, sortkey=10 * (n + 1))
        run.create_execution(case, sortkey=10 * (n + 1))
    Bug.objects.create(
        summary=f"The {area} is slow",
        reporter=demo,
        assignee=people[1],
        product=product,
        version=version,
        build=build,
    )

for model in apps.get_models():
    for field in model._meta.fields:
        if isinstance(field, DateTimeField):
            model._base_manager.exclude(**{field.name: None}).update(**{field.name: datetime(2024, 3, 1, 9)})
