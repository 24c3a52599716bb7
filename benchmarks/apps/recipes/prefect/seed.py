"""Starting the server once migrates the database and unpacks the UI. Then its API takes the samples."""

import sqlite3

from prefect.server.api.server import create_app
from starlette.testclient import TestClient

NAMES = ["invoices", "orders", "payroll", "reports", "returns", "stock", "surveys", "weather"]
POOLS = ["sample-day", "sample-night", "sample-weekend"]
PARAMETERS = {
    "type": "object",
    "properties": {
        "region": {"title": "Region", "type": "string", "enum": ["north", "south"], "default": "north"},
        "rows": {"title": "Rows", "type": "integer", "default": 100},
        "dry_run": {"title": "Dry run", "type": "boolean", "default": False},
    },
}

# Background services would lock the database now and then.
with TestClient(create_app(webserver_only=True)) as client:

    def add(path, **values):
        response = client.post(f"/api/{path}/", json=values)
        assert response.is_success, response.text
        return response.json()["id"]

    for pool in POOLS:
        add("work_pools", name=pool, type="process")
    for n, name in enumerate(NAMES):
        tags = [["finance", "sales", "office"][n % 3]]
        add("variables", name=f"sample_{name}", value=n * 10 + 5, tags=tags)
        add("v2/concurrency_limits", name=f"sample-{name}", limit=n + 1)
        add(
            "deployments",
            name=f"nightly-{name}",
            flow_id=add("flows", name=f"load-{name}"),
            work_pool_name=POOLS[n % 3],
            tags=tags,
            parameter_openapi_schema=PARAMETERS,
        )

# Prefect takes these from the clock.
with sqlite3.connect("state/prefect.db") as database:
    moment = "datetime('2024-03-01', rowid || ' minutes') || '.000000'"
    for table in ["work_pool", "work_queue", "variable", "concurrency_limit_v2", "deployment", "flow"]:
        database.execute(f"UPDATE {table} SET created = {moment}, updated = {moment}")
