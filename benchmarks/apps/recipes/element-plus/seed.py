"""Prints the database of json-server."""

import json

GROUPS = ("Choir", "Brass", "Strings")
NAMES = "Ada Bruno Carla Dmitri Elena Farid Greta Hugo Ines Jonas Kira Luca Mona Nils"

members = [
    {"id": n, "name": f"{name} Sample", "group": GROUPS[n % 3], "fee": n * 7 % 40 + 5, "active": n % 4 > 0}
    for n, name in enumerate(NAMES.split(), 1)
]
settings = {"name": "Sample Music Club", "day": "Tuesday", "channels": ["Email"], "open": True, "rules": ""}
print(json.dumps({"members": members, "settings": settings}))
