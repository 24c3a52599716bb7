"""Dagster's web server. Pages show the start of a new run's id, so each start gives the same ones."""

import random
import uuid
from types import SimpleNamespace

from dagster._core import utils
from dagster_webserver.cli import main

chance = random.Random(0)
utils.uuid = SimpleNamespace(UUID=uuid.UUID, uuid4=lambda: uuid.UUID(int=chance.getrandbits(128), version=4))
main()
