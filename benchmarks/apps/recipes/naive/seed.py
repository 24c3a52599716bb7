"""Prints the database of json-server."""

import json

BEDS = ("North bed", "South bed", "Greenhouse")
NAMES = "Basil Beetroot Carrot Chard Dill Fennel Garlic Kale Leek Mint Onion Parsley Radish"

plants = [
    {"id": n, "name": name, "bed": BEDS[n % 3], "count": n * 5 % 23 + 2, "watered": n % 3 > 0, "tags": []}
    for n, name in enumerate(NAMES.split(), 1)
]
notes = [{"id": 1, "text": "Turn the compost"}, {"id": 2, "text": "Mend the east fence"}]
print(json.dumps({"plants": plants, "notes": notes}))
