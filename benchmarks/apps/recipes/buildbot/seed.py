"""Lets the master make a few builds, and moves them into the past."""

import os
import sqlite3
import subprocess
import time
from contextlib import suppress

import httpx

from benchmarks.apps.serving import free_port

MARCH_2024 = 1709283600
REASONS = ("Weekly build", "New prices", "Fix the search", "Spring colours", "Shorter forms", "New logo")
TIMES = {
    "builds": ("started_at", "complete_at"),
    "steps": ("started_at", "locks_acquired_at", "complete_at"),
    "buildrequests": ("submitted_at", "complete_at"),
    "buildrequest_claims": ("claimed_at",),
    "buildsets": ("submitted_at", "complete_at"),
    "sourcestamps": ("created_at",),
}

port = free_port()
api = httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v2", trust_env=False)


def wait_for(path, count):
    for _ in range(300):
        with suppress(httpx.TransportError):
            if api.get(path).json()["meta"]["total"] >= count:
                return
        time.sleep(0.2)
    raise TimeoutError(path)


master = subprocess.Popen(
    ["venv/bin/buildbot", "start", "--nodaemon", "state"], env={**os.environ, "PORT": str(port)}
)
try:
    wait_for("/forceschedulers", 1)
    for n, reason in enumerate(REASONS):
        params = {"builderid": n % 3 + 1, "reason": reason, "username": "Alice <alice@example.com>"}
        call = {"jsonrpc": "2.0", "id": n, "method": "force", "params": params}
        answer = api.post("/forceschedulers/force", json=call)
        assert answer.is_success, answer.text
        wait_for("/buildsets?complete=true", n + 1)
finally:
    master.terminate()
    master.wait()
with sqlite3.connect("state/state.sqlite") as database:
    for table, columns in TIMES.items():
        for column in columns:
            database.execute(f"UPDATE {table} SET {column} = {MARCH_2024}")
