"""A few finished runs."""

import sqlite3
import uuid
from datetime import UTC, datetime

import time_machine
from dagster import DagsterInstance
from pipelines import definitions, jobs

with DagsterInstance.get() as instance:
    for n in range(4):
        with time_machine.travel(datetime(2024, 3, n + 1, 9, tzinfo=UTC)):
            definitions.resolve_job_def(jobs[n % 2].name).execute_in_process(
                instance=instance, run_id=str(uuid.uuid5(uuid.NAMESPACE_OID, str(n)))
            )
with sqlite3.connect("state/history/runs.db") as database:
    database.execute("UPDATE runs SET create_timestamp = datetime(start_time, 'unixepoch')")
