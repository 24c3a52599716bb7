"""Adds variables and pools."""

import sqlite3

VARIABLES = {"currency": "euro", "greeting": "Good morning", "region": "north", "warehouse": "Harbour Road"}
POOLS = {"daytime": 8, "overnight": 16, "weekend": 4}

with sqlite3.connect("state/airflow.db") as database:
    for key, value in VARIABLES.items():
        database.execute(
            "INSERT INTO variable (key, val, description, is_encrypted) VALUES (?, ?, ?, 0)",
            (key, value, f"The {key} in reports"),
        )
    for name, slots in POOLS.items():
        database.execute(
            "INSERT INTO slot_pool (pool, slots, description, include_deferred) VALUES (?, ?, ?, 0)",
            (name, slots, f"For {name} work"),
        )
