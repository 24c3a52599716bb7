"""Keys leave no sign but their effect, so each is tried only where the page stands ready for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.rehearsal.candidates.pointer import Candidate
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.gravity import size_of
from pytest_autotestai.rehearsal.judge.keys import is_part_of, key_of
from pytest_autotestai.rehearsal.performed import Performed

SENT_WORDS = 6  # that must have gone, for a form to have been sent unseen
SENT_UNSEEN = "The form is sent here, though neither a key nor a click was seen"


def unseen_keys(lacking: Sequence[Difference], page: Snapshot, last: Performed | None) -> Iterator[Candidate]:
    """The least harmful first."""
    focus = page.focus
    lingers = any(each.shown and each.passage and each.passage.floating for each in lacking)
    seen = {key_of(each.line) for each in lacking if each.seen}
    offers = [e for e in page.elements if e.type == "option" and e.sight == "shown"]
    if lingers and focus and focus.takes_text:
        chosen = (e for e in offers if key_of(e.text) in seen | {key_of(focus.value)})
        yield from (Candidate(Step("click"), option) for option in list(chosen)[:1])
    if lingers:
        yield Candidate(Step("press", argument="Escape"))
    if focus and focus.takes_text and last and last.step.verb in ("fill", "type"):
        has_gone = any(each.element and each.element.focused and each.shown for each in lacking)
        gone, shown = size_of(e for e in lacking if e.shown), sum(w.sight == "shown" for w in page.words)
        is_large = gone >= SENT_WORDS or 2 * gone >= shown > 0
        if not (is_large or has_gone or focus.is_editor):  # there it would indent
            yield Candidate(Step("press", argument="Tab"))
        if (
            is_large
            or has_gone
            or any(is_part_of(focus.value, each.line) for each in lacking if not each.element)
        ):
            yield from sending(page, last, SENT_UNSEEN)


def going_back(
    lacking: Sequence[Difference], page: Snapshot, done: Sequence[Performed]
) -> Iterator[Candidate]:
    """If the video shows the page before this one again."""
    left = next((each.page_before for each in reversed(done) if each.page_before.url != page.url), None)
    if left and page.can_go_back and size_of(lacking) >= SENT_WORDS and shows_again(lacking, left):
        yield Candidate(Step("back", argument="1"))


def shows_again(lacking: Sequence[Difference], earlier: Snapshot) -> bool:
    """Whether most of what only the video shows now was on that page."""
    lines = [each.line for each in lacking if each.seen]
    known = " ".join(passage.text for passage in earlier.passages)
    return 2 * sum(is_part_of(line, known) for line in lines) > len(lines)


def sending(page: Snapshot, last: Performed | None, note: str = "") -> Iterator[Candidate]:
    """Enter only starts a new line in a text area. In a video without a pointer, a click looks like it."""
    field = last.element if last and last.step.verb in ENTRY_VERBS else None
    if field and (field.tag != "input" or field.kind != "field"):
        buttons = (each for each in page.elements if each.submits and each.sight in ("shown", "away"))
        if button := next((each for each in buttons if each.form == field.form), None):
            yield Candidate(
                Step("click"), button, note="The form is sent here, though no click on its button was seen"
            )
    else:
        yield Candidate(Step("press", argument="Enter"), note=note)
