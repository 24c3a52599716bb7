"""Four members, and three forums with topics, replies, a poll and posts that wait for approval."""

import os
from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import DateTimeField
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.forum_polls.models import TopicPoll
from machina.apps.forum_conversation.models import Topic

FORUMS = {
    "Vegetables": (
        "When to sow carrots",
        "Slugs in the lettuce",
        "Leeks for the winter",
        "Saving bean seeds",
    ),
    "Fruit": ("Pruning apple trees", "Too many plums"),
    "Tools": ("Sharpening shears", "Who has the ladder"),
}

people = [
    User.objects.create_superuser("demo", "demo@example.com", os.environ["PASSWORD"]),
    *(User.objects.create_user(name, f"{name}@example.com") for name in ("alice", "bob", "carol")),
]
garden = Forum.objects.create(name="In the garden", type=Forum.FORUM_CAT)
for name, subjects in FORUMS.items():
    forum = Forum.objects.create(
        name=name, description=f"All about {name.lower()}.", type=Forum.FORUM_POST, parent=garden
    )
    for n, subject in enumerate(subjects):
        topic = Topic.objects.create(
            forum=forum, poster=people[n], subject=subject, type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED
        )
        topic.posts.create(poster=people[n], subject=subject, content=f"Sample topic: {subject.lower()}.")
        topic.posts.create(
            poster=people[n - 1], subject=f"Re: {subject}", content="Ask on Saturday.", approved=n != 1
        )
first = Topic.objects.earliest("pk")
first.subscribers.add(people[0])
poll = TopicPoll.objects.create(topic=first, question="Which month is best?", user_changes=True)
for month in ("March", "April", "May"):
    poll.options.create(text=month)

# One minute apart, so that lists have one order.
start = datetime(2024, 3, 1, 9, tzinfo=UTC)
for model in apps.get_models():
    for field in model._meta.fields:
        if isinstance(field, DateTimeField):
            for row in model._base_manager.exclude(**{field.name: None}):
                model._base_manager.filter(pk=row.pk).update(
                    **{field.name: start + timedelta(minutes=row.pk)}
                )
