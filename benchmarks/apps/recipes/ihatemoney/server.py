"""Serves I Hate Money, or with `seed` fills its database."""

import os
import sys
from datetime import date, timedelta

from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.models import Bill, Person, Project, db
from ihatemoney.run import create_app
from werkzeug.security import generate_password_hash

BILLS = [
    "Groceries",
    "Electricity",
    "Cinema",
    "Internet",
    "Paint",
    "Pizza",
    "Train tickets",
    "Plants",
    "Kettle",
]


class Settings:
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{os.environ['STATE']}/budget.db"
    SECRET_KEY = "sample"
    SESSION_COOKIE_SECURE = False
    ACTIVATE_DEMO_PROJECT = False
    MAIL_SUPPRESS_SEND = True
    RATELIMIT_ENABLED = False


def seed():
    project = Project(
        id="flat",
        name="Sample flat",
        password=generate_password_hash(os.environ["PASSWORD"]),
        contact_email="demo@example.com",
        default_currency="XXX",
    )
    people = [Person(name=name, project=project, weight=1) for name in ("Alice", "Bob", "Carol", "Dave")]
    db.session.add_all([project, *people])
    db.session.commit()
    for n, what in enumerate(BILLS):
        bill = Bill(
            what=what,
            amount=12.5 + 7 * len(what) + n,
            date=date(2024, 3, 1) + timedelta(days=5 * n),
            payer_id=people[n % 4].id,
            owers=people[n % 3 :],
            bill_type="Expense",
            original_currency="XXX",
            project_default_currency="XXX",
        )
        bill.creation_date = bill.date
        db.session.add(bill)
    db.session.commit()


# It would fetch exchange rates from the internet.
CurrencyConverter.get_rates = lambda self: dict.fromkeys(self.get_currencies(), 1.0)
app = create_app(Settings, instance_path=os.environ["STATE"])
if sys.argv[1:] == ["seed"]:
    with app.app_context():
        seed()
else:
    app.run("127.0.0.1", int(os.environ["PORT"]))
