"""One account, and two projects with issues of one to three events."""

import os
from datetime import UTC, datetime, timedelta
from itertools import count
from uuid import UUID

from ingest.views import BaseIngestAPIView
from issues.models import Issue
from projects.models import Project, ProjectMembership, ProjectRole
from teams.models import Team, TeamMembership, TeamRole
from users.models import User

PROJECTS = {
    "Garden shop": {
        "KeyError": "The basket has no voucher",
        "ValueError": "The postcode is too short",
        "TimeoutError": "The till did not answer",
        "ZeroDivisionError": "An order has no items",
        "LookupError": "No such kind of tulip",
    },
    "Ferry times": {
        "IndexError": "The last ferry has left",
        "TypeError": "The fare is not a number",
        "PermissionError": "The timetable is locked",
    },
}

issues, events = count(1), count(1)
Issue._meta.pk.default = lambda: UUID(int=next(issues))  # so that flows can start at one
demo = User.objects.create_superuser("demo", "demo@example.com", os.environ["PASSWORD"])
team = Team.objects.create(name="Single Team")
TeamMembership.objects.create(team=team, user=demo, role=TeamRole.ADMIN, accepted=True)
for name, errors in PROJECTS.items():
    project = Project.objects.create(team=team, name=name, alert_on_new_issue=False)
    ProjectMembership.objects.create(project=project, user=demo, role=ProjectRole.ADMIN, accepted=True)
    for n, (kind, message) in enumerate(errors.items()):
        frames = [
            {"filename": file, "function": function, "lineno": 12 + n, "context_line": line, "in_app": True}
            for file, function, line in (
                ("pages.py", "show", "return check(order)"),
                ("checks.py", "check", f"raise {kind}(reason)"),
            )
        ]
        for environment in ("production", "staging", "testing")[: n % 3 + 1]:
            number = next(events)
            key, at = UUID(int=number).hex, datetime(2024, 3, 1, 9, tzinfo=UTC) + timedelta(minutes=number)
            BaseIngestAPIView.digest_event(
                {
                    "event_id": key,
                    "ingestion_id": key,
                    "project_id": project.pk,
                    "ingested_at": at.isoformat(),
                },
                {
                    "event_id": key,
                    "timestamp": at.isoformat(),
                    "platform": "python",
                    "environment": environment,
                    "exception": {
                        "values": [{"type": kind, "value": message, "stacktrace": {"frames": frames}}]
                    },
                },
                digested_at=at,
            )
