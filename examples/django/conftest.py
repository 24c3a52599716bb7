import os

import pytest
from django.contrib.auth.hashers import make_password

# Playwright runs an event loop in this thread, and Django would then refuse every query.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

ACCOUNTS = {
    "admin": ("AUTOTESTAI_PASSWORD", "sample-admin-password"),
    "agent": ("AUTOTESTAI_PASSWORD_AGENT", "sample-agent-password"),
}


@pytest.fixture(scope="session")
def base_url(live_server):
    return f"{live_server.url}/desk/"


@pytest.fixture
def accounts(transactional_db, django_user_model, monkeypatch):
    """The same ids and hashes each time, which keeps earlier sessions valid."""
    for number, (name, (variable, password)) in enumerate(ACCOUNTS.items(), 1):
        monkeypatch.setenv(variable, password)
        django_user_model.objects.create(
            pk=number,
            username=name,
            password=make_password(password, salt="the-same-salt-in-every-test"),
            is_staff=True,
            is_superuser=name == "admin",
        )


@pytest.fixture
def tickets(transactional_db):
    from desk.models import Ticket

    for subject in ("Printer jams", "Lamp flickers"):
        Ticket.objects.create(subject=subject, reporter="sam@example.com")
