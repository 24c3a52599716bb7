"""Four accounts, two groups, and review requests with reviews and open issues."""

import os
from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from django.db.models import DateTimeField
from djblets.siteconfig.models import SiteConfiguration
from reviewboard import finalize_setup, initialize
from reviewboard.accounts.models import Profile
from reviewboard.reviews.models import Group, Review, ReviewRequest, ReviewRequestDraft

SUMMARIES = (
    "Add a gift voucher",
    "Round the total once",
    "Remember the last filter",
    "Show stock levels",
    "Sharpen the logo",
    "Search without accents",
)

Site.objects.update_or_create(pk=1, defaults={"domain": "example.com", "name": "Sample"})
finalize_setup()
config = SiteConfiguration.objects.get_current()
config.set("auth_require_sitewide_login", True)
config.set("avatars_enabled", False)  # they come from another site
config.set("send_support_usage_stats", False)
config.save()
initialize()

people = [
    User.objects.create_user(
        name, f"{name}@example.com", os.environ["PASSWORD"], first_name=name.title(), last_name="Sample"
    )
    for name in ("demo", "alice", "bob", "carol")
]
for person in people:
    Profile.objects.update_or_create(user=person, defaults={"first_time_setup_done": True})
groups = [Group.objects.create(name=name, display_name=name.title()) for name in ("design", "checkout")]
for group in groups:
    group.users.set(people)
for n, summary in enumerate(SUMMARIES):
    owner, reviewer = people[n % 4], people[(n + 1) % 4]
    request = ReviewRequest.objects.create(owner, None)
    draft = ReviewRequestDraft.create(request)
    draft.summary, draft.description = summary, f"Sample change: {summary.lower()}."
    draft.testing_done, draft.branch = "Tried it by hand.", "main"
    draft.save()
    draft.target_groups.add(groups[n % 2])
    draft.target_people.add(reviewer)
    request.publish(owner)
    if n < 3:
        review = Review.objects.create(review_request=request, user=reviewer, body_top="Nearly there.")
        review.general_comments.create(text="The wording is unclear.", issue_opened=True, issue_status="O")
        review.publish()

# One minute apart, so that lists have one order.
start = datetime(2024, 3, 1, 9, tzinfo=UTC)
for model in apps.get_models():
    for field in model._meta.fields:
        if isinstance(field, DateTimeField):
            for pk in model._base_manager.exclude(**{field.name: None}).values_list("pk", flat=True):
                model._base_manager.filter(pk=pk).update(**{field.name: start + timedelta(minutes=pk)})

# Or every copy of the state would use these very folders.
config = SiteConfiguration.objects.get_current()
config.settings = {
    key: value for key, value in config.settings.items() if os.environ["STATE"] not in str(value)
}
config.save()
