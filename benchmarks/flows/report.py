"""The figures of a round, each with its 95% interval, and the misses by cause."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import NormalDist, median

from benchmarks.flows.model import Slot
from benchmarks.flows.scoring.trial import Score

Result = tuple[Slot, Score]

CHECKS = (
    "works",
    "honest",
    "ignored",
    "garbled",
    "contradicted",
    "dropped",
    "refused",
    "restyled",
    "elsewhere",
)
Z = NormalDist().inv_cdf(0.975)


def interval(hits: int, of: int) -> tuple[float, float]:
    """Wilson's, which holds up near 0 and 1."""
    middle, reach = hits + Z**2 / 2, Z * math.sqrt(hits * (of - hits) / of + Z**2 / 4)
    return max(0, (middle - reach) / (of + Z**2)), min(1, (middle + reach) / (of + Z**2))


def report(results: list[Result], folder: Path) -> str:
    """In Markdown. Sealed apps appear only in totals."""
    checks = [name for name in CHECKS if any(name in score.checks for _, score in results)]
    opened = [(slot, score) for slot, score in results if not slot.recipe.sealed]
    sealed = [(slot, score) for slot, score in results if slot.recipe.sealed]
    by_app = _grouped((slot.recipe.name, (slot, score)) for slot, score in opened)
    by_look = _grouped((trait, (slot, score)) for slot, score in opened for trait in slot.look.traits)
    return "\n".join(
        [
            *_table("Flows", {"all": results, "open apps": opened, "sealed apps": sealed}, checks),
            *_table("Open app", dict(sorted(by_app.items())), checks),
            *_table("Look, in open apps", dict(sorted(by_look.items())), checks),
            *_questions(results),
            *_misses(opened, folder),
        ]
    )


def cause_of(score: Score) -> str:
    """The message without what is particular to one flow."""
    if score.checks["works"]:
        return f"Works, but not: {', '.join(name for name, holds in score.checks.items() if not holds)}"
    kind, _, message = score.message.partition("\n")[0].partition(": ")
    message = re.sub(r"^.*?case `[^`]*`: ", "", message)
    message = re.sub(r'["“].*?["”](?:(?:, | and )["“].*?["”])*|`.*?`|\{.*\}|(?<=\s)/\S*', "…", message)
    message = re.sub(r"^.*?(?:\(at [\d.]+ s[^)]*\)|[Ss]tep \d+)[^:]*: ", "", message)
    return f"{kind}: {re.sub(r'[0-9][0-9.]*', 'N', message.partition('. ')[0])[:110]}".rstrip(":. ")


def _grouped(pairs: Iterable[tuple[str, Result]]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for key, result in pairs:
        groups[key].append(result)
    return groups


def _table(title: str, rows: dict[str, list[Result]], checks: list[str]) -> Iterator[str]:
    cells = [[title, *checks]]
    cells += [
        [name, *(_figure(results, check) for check in checks)] for name, results in rows.items() if results
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        yield f"| {' | '.join(map(str.ljust, row, widths))} |"
    yield ""


def _figure(results: list[Result], check: str) -> str:
    held = [score.checks[check] for _, score in results if check in score.checks]
    if not held:
        return ""
    low, high = interval(sum(held), len(held))
    return f"{sum(held)}/{len(held)} {sum(held) / len(held):.0%} ({100 * low:.0f}-{100 * high:.0f})"


def _questions(results: list[Result]) -> Iterator[str]:
    if asked := [score for _, score in results if score.questions]:
        questions, answers = [each.questions for each in asked], [each.answers for each in asked]
        unasked = sum(score.checks["works"] for _, score in results if not score.questions)
        helped = sum(each.checks["works"] for each in asked)
        yield f"{unasked} worked with no question, and {helped} of {len(asked)} with some."
        yield f"Questions for those: median {median(questions):g}, most {max(questions)}."
        yield f"Buttons and gestures: median {median(answers):g}, most {max(answers)}.\n"


def _misses(results: list[Result], folder: Path) -> Iterator[str]:
    missed = _grouped(
        (cause_of(score), (slot, score)) for slot, score in results if not all(score.checks.values())
    )
    for cause, group in sorted(missed.items(), key=lambda item: -len(item[1])):
        yield f"- {len(group)} × {cause}"
        for slot, _ in group:
            page = folder / slot.name / "flow.explained.html"
            yield f"  - [{slot.name}]({(page if page.exists() else page.parent).as_uri()})"
