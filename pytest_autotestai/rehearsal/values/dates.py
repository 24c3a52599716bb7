"""Turns what a native date or time field shows into the value that it takes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date, time

DATE_TYPES = ("date", "time", "datetime-local")
_DATE = re.compile(r"(\d{4}|\d\d?) ?([-/.]) ?(\d\d?) ?[-/.] ?(\d{4}|\d\d?)")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?([AP])?", re.IGNORECASE)


@dataclass(frozen=True)
class NativeValue:
    value: str
    other: str | None = None  # the value if day and month were meant the other way round

    def may_be(self, value: str) -> bool:
        return any(value.startswith(each) for each in (self.value, self.other) if each)


def native_value(shown: str, input_type: str, *, month_first: bool) -> NativeValue | None:
    """None unless `shown` is complete. `month_first` decides a date such as 03/04/2026."""
    days = _days(shown, month_first) if input_type != "time" else [""]
    clock = _clock(shown) if input_type != "date" else ""
    if not days or clock is None:
        return None
    return NativeValue(*("T".join(filter(None, (day, clock))) for day in days))


def _days(shown: str, month_first: bool) -> list[str]:
    if not (found := _DATE.search(shown)):
        return []
    first, second, third = int(found[1]), int(found[3]), int(found[4])
    if len(found[1]) == 4:
        orders = [(first, second, third)]
    elif third < 1000:  # while 2019 is typed, the field shows 0201
        orders = []
    elif found[2] != "/":  # only slashes are used both ways
        orders = [(third, second, first)]
    else:
        orders = [(third, first, second), (third, second, first)][:: 1 if month_first else -1]
    return list(dict.fromkeys(day for order in orders if (day := _iso(*order))))


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None


def _clock(shown: str) -> str | None:
    if not (found := _TIME.search(shown)):
        return None
    hour = int(found[1]) % 12 + 12 * (found[4] in "Pp") if found[4] else int(found[1])
    try:
        return time(hour, int(found[2]), int(found[3] or 0)).isoformat("seconds" if found[3] else "minutes")
    except ValueError:
        return None
