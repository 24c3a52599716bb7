"""Three accounts, and five packages of links."""

import os
from pathlib import Path

from pyload.core import Core

QUEUE, COLLECTOR = 1, 0
PACKAGES = {
    ("Seed catalogues", QUEUE): ("spring.pdf", "summer.pdf", "autumn.pdf"),
    ("Ferry timetables", QUEUE): ("weekdays.pdf", "weekends.pdf"),
    ("Bird songs", QUEUE): ("robin.ogg", "wren.ogg"),
    ("Walking maps", COLLECTOR): ("coast.png", "hills.png", "forest.png"),
    ("Soup recipes", COLLECTOR): ("leek.txt",),
}

home = Path.home()
database = Core(home / "pyload", home / "tmp", None).db
database.remove_user("pyload")
for user, role in (("demo", 0), ("alice", 1), ("bob", 1)):
    database.add_user(user, os.environ["PASSWORD"], role=role)
for (name, place), files in PACKAGES.items():
    package = database.add_package(name, name.lower().replace(" ", "_"), place)
    database.add_links([(f"https://example.com/{file}", "DefaultPlugin") for file in files], package)
database.commit()
database.shutdown()
os._exit(0)  # its threads would wait for work
