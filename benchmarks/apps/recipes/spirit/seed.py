"""Four members, and three categories with topics and replies."""

import os
from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import DateTimeField
from spirit.category.models import Category
from spirit.comment.models import Comment
from spirit.topic.models import Topic
from spirit.user.models import UserProfile

CATEGORIES = {
    "Vegetables": ("When to sow carrots", "Slugs in the lettuce", "Leeks for the winter"),
    "Fruit": ("Pruning apple trees", "Too many plums"),
    "Tools": ("Sharpening shears", "Who has the ladder"),
}

people = [
    User.objects.create_superuser("demo", "demo@example.com", os.environ["PASSWORD"]),
    *(User.objects.create_user(name, f"{name}@example.com") for name in ("alice", "bob", "carol")),
]
UserProfile.objects.update(is_verified=True)
for place, (name, titles) in enumerate(CATEGORIES.items(), 3):
    category = Category.objects.create(title=name, description=f"All about {name.lower()}.", sort=place)
    for n, title in enumerate(titles):
        topic = Topic.objects.create(category=category, user=people[n], title=title, comment_count=2)
        for person, text in (
            (people[n], f"Sample topic: {title.lower()}."),
            (people[n - 1], "Ask on Saturday."),
        ):
            Comment.objects.create(topic=topic, user=person, comment=text, comment_html=f"<p>{text}</p>")

# One minute apart, so that lists have one order.
start = datetime(2024, 3, 1, 9, tzinfo=UTC)
for model in apps.get_models():
    for field in model._meta.fields:
        if isinstance(field, DateTimeField):
            for row in model._base_manager.exclude(**{field.name: None}):
                model._base_manager.filter(pk=row.pk).update(
                    **{field.name: start + timedelta(minutes=row.pk)}
                )
