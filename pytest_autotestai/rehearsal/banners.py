"""A cookie banner shows only until it is answered, so the video and the app often disagree about it."""

from __future__ import annotations

import re

from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.changes import Change
from pytest_autotestai.rehearsal.comparing import compare
from pytest_autotestai.rehearsal.words import LiveWords, is_wordy

ABSENT_SHARE = 0.5  # of the banner's words; the common ones are found elsewhere on any page
_CONSENT = re.compile(r"cookie|consent|privacy|datenschutz|tracking", re.IGNORECASE)


def closes_absent_banner(action: Action, change: Change, live: LiveWords) -> bool:
    """Whether all that the action did was to close a banner that the live page does not have."""
    gone = [word.text for word in change.vanished if is_wordy(word.text)]
    if action.verb != "click" or not any(map(_CONSENT.search, gone)):
        return False
    absent = sum(not live.matches(text) for text in gone)
    return absent >= ABSENT_SHARE * len(gone) and compare(change, live).agrees
