"""Finds what the browser has drawn over the page in the video."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import Snapshot
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, likeness
from pytest_autotestai.rehearsal.video import Screen

STATUS_BAR_PX = 30  # browsers show a link's address in this strip at the bottom
BUBBLE_SIZE_PX = 460, 380  # the largest of the browser's own bubbles
POPUP_MARGIN_PX = 24
_BUBBLE_TITLE = re.compile(
    r"(save|update) (your )?(password|address|card|login)\?|password manager|translate (this )?page"
    r"|passwort speichern|enregistrer le mot de passe|guardar (la )?contraseña|change your password",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"^\S*(://|localhost|\d\.\d+\.\d|\w\.\w+/|:\d{4})|^(waiting for|connecting)"
    # What Firefox says while a page loads.
    r"|^(transferring data from|looking up|connected to|sending request to|performing a tls)",
    re.IGNORECASE,
)
_FILE_PROMPTS = "Choose Files Choose File No file chosen Choose File no file selected Browse No file selected"
_READ_HOST = re.compile(r"Read \S+")  # Firefox's too, but only at the very edge: a page says "Read more"


def browser_areas(screen: Screen, page: Snapshot, unpaired: Sequence[Line]) -> list[Box]:
    """Its bubbles, the address of a link, tooltips, and its word on a field that is not valid."""
    bubbles = [
        Box(line.box.x - 60, 0, *BUBBLE_SIZE_PX)
        for line in unpaired
        if line.box.x > screen.size[0] / 2 and line.box.y < BUBBLE_SIZE_PX[1]
        if _BUBBLE_TITLE.search(line.text)
    ]
    asides = [
        line.box.grown(POPUP_MARGIN_PX, POPUP_MARGIN_PX / 2)
        for line in unpaired
        if is_wordy(line.text) and any(_says(line, aside, screen) for aside in page.asides)
    ]
    return [*bubbles, *asides, *(line.box.grown(POPUP_MARGIN_PX, 8) for line in status_lines(screen))]


def status_lines(screen: Screen) -> list[Line]:
    """What the browser says in its lower corner, such as the address of the link under the pointer."""
    lowest = (line for line in screen.lines if line.box.bottom > screen.size[1] - STATUS_BAR_PX)
    return [
        line
        for line in lowest
        if _ADDRESS.search(line.text) or (_READ_HOST.fullmatch(line.text) and line.box.x < line.box.h)
    ]


def is_file_prompt(text: str) -> bool:
    """What an empty file field says, in Chrome, Safari or Firefox."""
    return is_part_of(text, _FILE_PROMPTS)


def _says(line: Line, aside: str, screen: Screen) -> bool:
    """A tooltip stands by the pointer. A field's message is a sentence, which no label is mistaken for."""
    if len(line.words) > 2:
        return is_part_of(line.text, aside) or (is_part_of(aside, line.text) and len(aside.split()) > 3)
    is_near = screen.hidden is None or screen.hidden.grown(3 * POPUP_MARGIN_PX).overlaps(line.box)
    return is_near and likeness(line.text, aside) > 0.85
