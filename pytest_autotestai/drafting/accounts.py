"""Gives each account a secret of its own, across the cases of a folder."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from pytest_autotestai.cases.model import Case
from pytest_autotestai.secrecy.variables import PASSWORD

LETTERS_PER_SLIP = 8  # the draft's name is not verified yet


def with_own_secret(draft: Case, others: Iterable[Case]) -> Case:
    account = next((name for name, secret in _sign_ins(draft) if secret == PASSWORD), None)
    if account is None:
        return draft
    known = dict(sign_in for case in others for sign_in in _sign_ins(case))
    closest = min(known, key=lambda name: Levenshtein.distance(name, account), default="")
    if closest and _is_same(closest, account):
        secret = known[closest]
    elif PASSWORD in known.values():
        plain = unicodedata.normalize("NFKD", account).upper()
        secret = f"{PASSWORD}_" + ("_".join(re.findall(r"[A-Z0-9]+", plain)) or str(len(known) + 1))
    else:
        return draft
    steps = (
        replace(step, secret=secret).as_guess() if step.secret == PASSWORD else step for step in draft.steps
    )
    return replace(draft, steps=tuple(steps))


def _sign_ins(case: Case) -> list[tuple[str, str]]:
    """Each secret, with the text that is typed before it."""
    typing = (step for step in case.steps if step.verb in ("fill", "type"))
    return [(name.value, then.secret) for name, then in pairwise(typing) if name.value and then.secret]


def _is_same(known: str, read: str) -> bool:
    """`user1` and `user2` are two accounts."""
    same_digits = re.findall(r"\d", known) == re.findall(r"\d", read)
    return same_digits and Levenshtein.distance(known, read) <= len(known) // LETTERS_PER_SLIP
