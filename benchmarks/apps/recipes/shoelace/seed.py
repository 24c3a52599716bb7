"""Prints the database of json-server."""

import json

KINDS = {
    "Flower": ["Dahlia", "Iris", "Lupin", "Tulip"],
    "Herb": ["Basil", "Fennel", "Oregano", "Thyme"],
    "Tree": ["Cherry", "Hazel", "Maple", "Rowan"],
}

plants = [
    {"id": n, "name": name, "kind": kind, "stock": n * 7 % 40, "sown": f"2024-03-{n:02}", "hardy": n % 3 > 0}
    for n, (name, kind) in enumerate(sorted((name, kind) for kind in KINDS for name in KINDS[kind]), 1)
]
settings = {"name": "Sample Nursery", "delivery": "Courier", "discount": 10, "open": True}
print(json.dumps({"plants": plants, "settings": settings}))
