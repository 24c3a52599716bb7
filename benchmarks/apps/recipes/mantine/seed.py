"""Prints the database of json-server."""

import json

STAGES = ("Waiting", "On the stand", "Ready")
WORK = (
    "Flat tyre,New chain,Brake pads,True the wheel,Gear cable,Loose pedal,Fit a rack,Winter check,Bent fork"
)

jobs = [
    {"id": n, "title": title, "stage": STAGES[n % 3], "price": n * 13 % 60 + 9, "urgent": n % 4 == 0}
    for n, title in enumerate(WORK.split(","), 1)
]
shop = {"name": "Sample Workshop", "contact": "Email", "reminders": True, "greeting": ""}
print(json.dumps({"jobs": jobs, "shop": shop}))
