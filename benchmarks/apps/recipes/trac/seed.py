"""Sample tickets and wiki pages."""

from datetime import datetime, timedelta

from trac.env import Environment
from trac.ticket.model import Ticket
from trac.util.datefmt import utc
from trac.wiki.model import WikiPage

START = datetime(2024, 3, 1, 9, tzinfo=utc)
PEOPLE = ["alice", "bob", "carol"]
TICKETS = [
    ("defect", "Search ignores accents"),
    ("enhancement", "Add a dark theme"),
    ("task", "Write the release notes"),
    ("defect", "Totals are rounded twice"),
    ("enhancement", "Export orders as a table"),
    ("task", "Update the screenshots"),
    ("defect", "Logo is blurred on phones"),
    ("enhancement", "Remember the last filter"),
    ("task", "Archive old invoices"),
    ("defect", "Calendar starts on the wrong day"),
]
PAGES = {
    "WikiStart": "= Sample project =\n\n * TeamNotes\n * ReleasePlan\n * [report:1 Active tickets]",
    "TeamNotes": "= Team notes =\n\nWe meet on Mondays. Next up: #1 and #4.",
    "ReleasePlan": "= Release plan =\n\nFirst milestone:milestone1, then milestone:milestone2.",
}

env = Environment("state/sample")
env.config.set("header_logo", "src", "common/trac_banner.png")
env.config.set("trac", "auto_preview_timeout", "0")  # or it posts the form while the user types
env.config.set("components", "trac.versioncontrol.*", "disabled")
env.config.save()
for n, (kind, summary) in enumerate(TICKETS):
    ticket = Ticket(env)
    ticket.populate(
        {
            "type": kind,
            "summary": summary,
            "description": f"Sample ticket: {summary.lower()}.",
            "reporter": PEOPLE[n % 3],
            "owner": PEOPLE[n // 2 % 3],
            "status": ["new", "assigned", "accepted"][n // 3 % 3],
            "priority": ["critical", "major", "minor", "trivial"][n % 4],
            "milestone": f"milestone{n // 4 + 1}",
            "component": f"component{n % 2 + 1}",
        }
    )
    ticket.insert(when=START + timedelta(days=n))
for name, text in PAGES.items():
    page = WikiPage(env, name)
    page.text = text
    page.save("alice", "First draft", t=START)
