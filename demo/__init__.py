"""Fern & Kettle, the sample shop that the recordings in `recordings/` show."""

from demo.server import RunningShop, serve
from demo.store import EMAIL, PASSWORD

__all__ = ["EMAIL", "PASSWORD", "RunningShop", "serve"]
