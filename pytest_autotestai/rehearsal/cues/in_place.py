"""A text that turns into a field when it is clicked, such as a table's cell."""

from __future__ import annotations

from pytest_autotestai.cases.model import Step
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.reading.model import Action
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.values.edits import LETTER_PIXELS

MOST_CUES = 3  # the reader may take the keys for clicks


def is_edited_next(text: Element, cue: Action, mirror: Mirror) -> bool:
    """It reads the same once it is in a field. Then its letters change, while the rest of the page stays."""
    if not cue.likely or text.kind != "plain":
        return False
    video, after = mirror.video, mirror.video.screen(cue.after)
    verdict = mirror.verdict(after)
    words = [word.box for word in verdict.page.words if text.box.distance(word.box.centre) == 0]
    if not words:
        return False
    box = verdict.layout.box_in_video(Box.around(words), text.layer)
    for screen in (video.screen(each.before) for each in video.following(cue)[:MOST_CUES]):
        if any(text.box.distance(each.on_page.centre) > 0 for each in mirror.lasting(screen)):
            return False
        if not screen.hides(box) and screen.changed_pixels(box, after, box) > LETTER_PIXELS:
            return True
    return False


def open_for_editing(text: Element, cue: Action, mirror: Mirror, performer: Performer) -> bool:
    """With one click, or else two. False if no field comes in its place."""
    if text.link or text.kind in ("label", "toggle") or text.tag in ("button", "input"):
        return False
    forgotten = None
    for verb in ("click", "dblclick"):
        done, page = performer.do(Step(verb), text, cue), mirror.stage.snapshot
        if any(e.takes_text and e.sight == "shown" and e.box.overlaps(text.box) for e in page.elements):
            return True
        still = page.element(text.number) if page.document == done.page_before.document else None
        if verb == "dblclick" or not (still and still.sight == "shown"):
            break
        if not done.is_final:  # it may have saved another cell
            performer.forget()  # a double click begins with one
            forgotten = done
    performer.undo(to=forgotten)
    return False
