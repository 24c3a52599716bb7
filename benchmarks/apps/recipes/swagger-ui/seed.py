"""The records of an invented library, and the description of their API."""

import json
from pathlib import Path

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
FIELDS = {
    "Book": {"title": TEXT, "shelf": TEXT | {"enum": ["Fiction", "Nature", "Travel"]}, "copies": NUMBER},
    "Member": {"name": TEXT, "town": TEXT, "plan": TEXT | {"enum": ["Child", "Adult", "Family"]}},
}
ROWS = {
    "Book": [
        ("The Salt Path Home", "Travel", 2),
        ("Owls of the Fen", "Nature", 1),
        ("A Tin Moon", "Fiction", 4),
    ],
    "Member": [("Alba Fenwick", "Eastmere", "Adult"), ("Bruno Tarn", "Millbrook", "Family")],
}
ID = {"name": "id", "in": "path", "required": True, "schema": NUMBER | {"default": 1}}


def operation(verb, kind, status="200", **rest):
    return {
        "tags": [f"{kind.lower()}s"],
        "operationId": verb + kind,
        "summary": f"{verb.title()} a {kind.lower()}",
        "responses": {status: {"description": "Success"}},
        **rest,
    }


paths, records = {}, {}
for kind, fields in FIELDS.items():
    plural = f"{kind.lower()}s"
    schema = {"$ref": f"#/components/schemas/{kind}"}
    form = {"content": {"application/x-www-form-urlencoded": {"schema": schema}}}
    filters = [{"name": name, "in": "query", "schema": each} for name, each in fields.items()]
    paths[f"/{plural}"] = {
        "get": operation("find", kind, parameters=filters),
        "post": operation("add", kind, "201", requestBody=form),
    }
    paths[f"/{plural}/{{id}}"] = {
        "patch": operation("change", kind, parameters=[ID], requestBody=form),
        "delete": operation("remove", kind, parameters=[ID]),
    }
    records[plural] = [
        {"id": n, **dict(zip(fields, row, strict=True))} for n, row in enumerate(ROWS[kind], 1)
    ]

description = {
    "openapi": "3.0.3",
    "info": {
        "title": "Town library",
        "version": "1.0",
        "description": "Books and the people who borrow them.",
    },
    "paths": paths,
    "security": [{"desk": []}],
    "components": {
        "schemas": {
            kind: {"type": "object", "required": list(fields)[:1], "properties": fields}
            for kind, fields in FIELDS.items()
        },
        "securitySchemes": {"desk": {"type": "apiKey", "in": "header", "name": "X-Desk"}},
    },
}
Path("state/public/openapi.json").write_text(json.dumps(description))
Path("state/db.json").write_text(json.dumps(records))
