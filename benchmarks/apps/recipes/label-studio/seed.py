"""An account with three projects of short texts to label."""

import os

import django

django.setup()

from django.core.management import call_command  # noqa: E402
from organizations.models import Organization  # noqa: E402
from projects.models import Project  # noqa: E402
from tasks.models import Task  # noqa: E402
from users.models import User  # noqa: E402

LAYOUT = """<View><Text name="text" value="$text"/>
<Choices name="mood" toName="text"><Choice value="Pleased"/><Choice value="Annoyed"/></Choices></View>"""
TEXTS = ("The parcel came early", "A wheel was missing", "Friendly driver", "Wrong colour again")

call_command("migrate", verbosity=0)
user = User.objects.create_user(email="demo@example.com", password=os.environ["PASSWORD"])
user.active_organization = team = Organization.create_organization(created_by=user, title="Support")
user.save()
for title in ("Delivery reviews", "Shop feedback", "Repair notes"):
    project = Project.objects.create(title=title, label_config=LAYOUT, created_by=user, organization=team)
    for text in TEXTS:
        Task.objects.create(project=project, data={"text": text})
