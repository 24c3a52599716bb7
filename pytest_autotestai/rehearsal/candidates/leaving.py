"""A click beside a field or a menu. Escape may take a field's text back, and Tab open a list."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_autotestai.cases.model import Step
from pytest_autotestai.cases.verbs import ENTRY_VERBS
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.candidates.binding import TYPED_IN, bind
from pytest_autotestai.rehearsal.candidates.pointer import Candidate, has_control_at_its_centre
from pytest_autotestai.rehearsal.judge.differences import Difference, Verdict
from pytest_autotestai.rehearsal.judge.gravity import in_text, size_of
from pytest_autotestai.rehearsal.judge.keys import is_wordy
from pytest_autotestai.rehearsal.performed import Performed
from pytest_autotestai.rehearsal.video import Video


def leaving_the_field(
    cue: Action, before: Verdict, video: Video, last: Performed | None
) -> Iterator[Candidate]:
    """On the field that is typed in next, or else on a text that does nothing."""
    page = before.page
    if not (last and last.step.verb in ENTRY_VERBS and page.focus and cue.before.pointer):
        return
    if field := _typed_in_next(cue, before, video):
        yield Candidate(Step("click"), field)
        return
    spot = before.on_page(video.point(cue.before.pointer)).spot
    nearest = sorted((e for e in page.elements if not e.item), key=lambda each: each.box.distance(spot))
    yield from _on_the_first_idle_text(nearest, page, last)


def leaving_the_menu(
    needed: Sequence[Difference], page: Snapshot, last: Performed | None
) -> Iterator[Candidate]:
    """Not every menu closes on Escape. The topmost text is mostly the page's title."""
    texts = in_text(needed)
    lingering = (each for each in texts if each.shown and each.passage and each.passage.floating)
    if last and 2 * size_of(lingering) > size_of(texts):
        yield from _on_the_first_idle_text(sorted(page.elements, key=lambda each: each.box.y), page, last)


def _on_the_first_idle_text(elements: list[Element], page: Snapshot, last: Performed) -> Iterator[Candidate]:
    for each in elements:
        is_bare = each.is_inert and each.sight == "shown" and each.reachable and each.parent is None
        is_old = is_bare and is_wordy(each.text) and last.page_before.element(each.number)
        if is_old and not has_control_at_its_centre(each, page):
            yield Candidate(Step("click"), each)
            return


def _typed_in_next(cue: Action, before: Verdict, video: Video) -> Element | None:
    typing = next(iter(video.following(cue)), None)
    binding = typing and typing.typed and bind(video.box(typing.typed.rows[0]).centre, before, TYPED_IN)
    field = binding.element if binding else None
    return field if field and field.takes_text and field.reachable and not field.focused else None
