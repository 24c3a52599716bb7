"""The scheduler, with invented tasks. No worker is behind them, so none ever runs."""

import os
from itertools import count
from types import SimpleNamespace

from luigi import scheduler, server

MARCH_2024 = 1709283600
FAMILIES = ("FetchOrders", "CleanOrders", "BuildReport")
REGIONS = {
    "north": ("DONE", "DONE", "RUNNING"),
    "south": ("DONE", "FAILED", "PENDING"),
    "east": ("FAILED", "PENDING", "PENDING"),
}

# The pages show these times and sort by them. A clock that stands still also lets no worker time out.
clock = count(MARCH_2024, 60)
scheduler.time = SimpleNamespace(time=lambda: now)
now = next(clock)
plan = scheduler.Scheduler(state_path="state.pickle", worker_disconnect_delay=86400, retry_delay=86400)
plan.update_resources(database=3, printer=1, storage=5)
for region, statuses in REGIONS.items():
    worker, before = f"worker-{region}", []
    plan.add_worker(
        worker, {"workers": 2, "host": region, "username": "demo", "first_task": f"BuildReport_{region}"}
    )
    for family, status in zip(FAMILIES, statuses, strict=True):
        now, name = next(clock), f"{family}_{region}"
        task = {"worker": worker, "task_id": name, "family": family, "params": {"region": region}}
        plan.add_task(**task, deps=before, resources={"database": 1}, accepts_messages=True)
        if status == "RUNNING":
            plan.get_work(worker=worker, host=region)
            plan.set_task_status_message(name, "Adding up the totals")
        elif status != "PENDING":
            plan.add_task(**task, status=status, expl='"The list of orders is empty"')
        before = [name]
server.run(int(os.environ["PORT"]), "127.0.0.1", scheduler=plan)
