"""Prints the database of json-server."""

import json
from itertools import product

NAMES = ["Ada", "Bruno", "Carla", "Dmitri", "Elena", "Farid", "Greta", "Hugo"]
TITLES = product(["Quiet", "Amber", "Distant", "Hidden"], ["Harbour", "Orchard", "Signal", "Winter", "Atlas"])
REMARKS = ["Hard to put down", "A slow start", "Too long", "Lovely pictures", "Worth a second read"]

authors = [
    {"id": n, "name": f"{name} Sample", "email": f"{name.lower()}@example.com", "active": n % 3 > 0}
    for n, name in enumerate(NAMES, 1)
]
books = [
    {
        "id": n,
        "title": " ".join(words),
        "author": n % 8 + 1,
        "genre": ["Fiction", "History", "Poetry", "Science"][n % 4],
        "price": 8 + n * 7 % 23,
        "published": f"2023-{n % 12 + 1:02}-{n:02}",
        "available": n % 3 > 0,
    }
    for n, words in enumerate(TITLES, 1)
]
reviews = [
    {"id": n, "book": n, "comment": REMARKS[n % 5], "status": ["Pending", "Accepted", "Rejected"][n % 3]}
    for n in range(1, 13)
]
print(json.dumps({"authors": authors, "books": books, "reviews": reviews}))
