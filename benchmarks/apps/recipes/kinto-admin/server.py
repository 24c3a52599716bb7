"""Kinto with its admin. Its data is in memory, so it is seeded before the port opens."""

import base64
import json
import os

import kinto
import waitress
from webob import Request

app = kinto.main(
    {},
    **{
        "kinto.includes": "kinto.plugins.admin kinto.plugins.history",
        "kinto.storage_backend": "kinto.core.storage.memory",
        "kinto.cache_backend": "kinto.core.cache.memory",
        "kinto.permission_backend": "kinto.core.permission.memory",
        "kinto.experimental_permissions_endpoint": "true",
        "kinto.experimental_collection_schema_validation": "true",
        "kinto.userid_hmac_secret": "sample",
        "multiauth.policies": "basicauth",
    },
)


def put(path, **data):
    request = Request.blank(f"/v1/buckets/{path}", method="PUT", body=json.dumps({"data": data}).encode())
    request.content_type = "application/json"
    request.authorization = ("Basic", CREDENTIALS)
    response = request.get_response(app)
    assert response.status_code == 201, response.text


def collection(path, rows, **fields):
    schema = {
        "type": "object",
        "required": ["title"],
        "properties": {name: {"title": name.capitalize(), **field} for name, field in fields.items()},
    }
    put(path, schema=schema, uiSchema={"ui:order": list(fields)}, displayFields=list(fields))
    for number, row in enumerate(rows, 1):
        values = dict(zip(fields, row, strict=True))
        put(f"{path}/records/sample-{number}", last_modified=MODIFIED_MS + number * 60_000, **values)


CREDENTIALS = base64.b64encode(f"demo:{os.environ['PASSWORD']}".encode()).decode()
BOOKS = [
    "Rivers",
    "Gardens",
    "Bridges",
    "Islands",
    "Clocks",
    "Mountains",
    "Engines",
    "Forests",
    "Harbours",
    "Planets",
]
MODIFIED_MS = 1_710_000_000_000
GENRES = ["History", "Science", "Travel"]
TASKS = ["Order paper", "Water plants", "Book venue", "Send invoices", "Fix printer", "Plan picnic"]
PRIORITIES = ["Low", "Normal", "High"]

put("library")
put("office")
put("library/groups/readers", members=["account:alice", "account:bob"])
put("office/groups/staff", members=["account:carol"])
collection(
    "library/collections/books",
    [(f"All about {topic}", GENRES[n % 3], 1990 + 3 * n, n % 4 > 0) for n, topic in enumerate(BOOKS)],
    title={"type": "string"},
    genre={"type": "string", "enum": GENRES},
    year={"type": "integer"},
    available={"type": "boolean"},
)
collection(
    "library/collections/branches",
    [("North branch", "1 Sample Street"), ("South branch", "2 Example Road")],
    title={"type": "string"},
    address={"type": "string"},
)
collection(
    "office/collections/tasks",
    [(task, PRIORITIES[n % 3], n % 2 > 0) for n, task in enumerate(TASKS)],
    title={"type": "string"},
    priority={"type": "string", "enum": PRIORITIES},
    done={"type": "boolean"},
)
waitress.serve(app, host="127.0.0.1", port=int(os.environ["PORT"]))
