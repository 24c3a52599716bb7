"""Makes up what a user types into a field."""

from __future__ import annotations

import random
import re

from benchmarks.flows.making.controls import Control

NOUNS = [
    "harbour",
    "lantern",
    "orchard",
    "ledger",
    "quilt",
    "meadow",
    "signal",
    "kettle",
    "atlas",
    "invoice",
    "pillar",
    "island",
    "mill",
    "willow",
    "summit",
    "parcel",
    "violin",
    "glacier",
    "workshop",
    "archive",
    "balcony",
    "compass",
    "filling",
    "journal",
    "oxygen",
    "zenith",
]
QUALITIES = [
    "north",
    "quiet",
    "second",
    "golden",
    "little",
    "urgent",
    "spare",
    "annual",
    "wild",
    "illegal",
    "early",
    "mixed",
    "blue",
    "final",
]
ACCENTED = ["café", "Zürich", "señal", "crème", "façade", "Malmö", "naïve", "fjärd", "São", "piñata"]
TAILS = (" {n}", " #{n}", " ({n})", "-{n}", " v{n}.0", " & co", ", part {n}", "!", " I", " 10/{n}")
IDENTIFIER = re.compile(r"\b(id|key|slug|code|sku|user ?name|tag)s?\b", re.IGNORECASE)
AMOUNT = re.compile(r"amount|price|how much|quantity|stock|count|limit|rating|duration|year", re.IGNORECASE)


def text_for(field: Control, shown: list[str], chance: random.Random) -> str:
    """`shown` holds the page's texts, since people search for what is there."""
    noun, quality, number = chance.choice(NOUNS), chance.choice(QUALITIES), chance.randint(2, 99)
    name = field.name.lower()
    if field.type == "number" or AMOUNT.search(name):
        low, high = field.limits
        usual = max(low or 0, 0) + chance.choice((9, 120, 2400))
        return str(chance.randint(int(low or 1), int(min(high or usual, usual))))
    if field.type == "date" or re.search(r"\bdate\b", name):
        return f"{chance.randint(2019, 2025)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    if field.type == "email" or "mail" in name:
        return f"{noun}{chance.choice(('', '.', '_'))}{number}@example.{chance.choice(('org', 'com', 'net'))}"
    if field.type == "url" or re.search(r"url|link|website", name):
        return f"https://example.org/{noun}"
    if field.type == "tel" or "phone" in name:
        return f"555-01{number:02}"
    if field.is_search and (words := sorted(set(re.findall(r"\b[A-Za-z]{4,12}\b", " ".join(shown))))):
        word: str = max(words, key=lambda word: random.Random(f"{noun}{number}{word}").random())
        return word.lower() if chance.random() < 0.5 else word
    if IDENTIFIER.search(name) or chance.random() < 0.15:
        return f"{quality}{chance.choice('-_')}{noun}{chance.choice(('', number))}"
    words = [quality, chance.choice(ACCENTED) if chance.random() < 0.12 else noun]
    title = (
        " ".join(word.capitalize() for word in words)
        if chance.random() < 0.4
        else " ".join(words).capitalize()
    )
    if field.type in ("textarea", ""):
        second = f"{chance.choice((' ', chr(10)))}Ask for {number}." if chance.random() < 0.4 else ""
        return f"{title} by the {chance.choice(NOUNS)}.{second}"
    return title + (chance.choice(TAILS).format(n=number) if chance.random() < 0.45 else "")
