"""Texts that grow past their fields."""

import random
import textwrap
from dataclasses import replace

import cv2
import numpy as np
import pytest
from drawn import BUTTON, NAME, Take, width_of, write

from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.rehearsal.values.scrolling import scrolled_on, wrapped_on

WORDS = [
    "quiet",
    "glacier",
    "by",
    "the",
    "lantern",
    "ask",
    "for",
    "56",
    "wild",
    "harbour",
    "summit",
    "kettle",
]


@pytest.mark.parametrize("seed", range(30))
def test_two_views_that_overlap_give_the_whole_text(seed):
    chance = random.Random(seed)
    text, width = " ".join(chance.sample(WORDS, 8)), chance.randint(12, 20)
    start, cut_letter = chance.randint(1, width - 4), chance.choice(["", ")", "l"])
    assert scrolled_on(text[:width], cut_letter + text[start : start + width]) == text[: start + width]
    first, second, *_ = textwrap.wrap(text, width)
    assert wrapped_on(f"{first} {second[: chance.randint(0, 2)]}".strip(), second) == f"{first} {second}"


def test_views_that_share_nothing_are_not_joined():
    assert scrolled_on("quiet glacier", "wild harbour") is None


def test_typing_goes_on_in_a_text_area_that_has_scrolled(studio):
    film = studio.film("""<h1>Notes</h1><textarea aria-label=Note rows=1 cols=20 style="font: 16px monospace;
        overflow: hidden; resize: none"></textarea><button onclick="out.innerText = 'It is noted'">Keep</button>
        <p id=out>""")
    film.do("fill", "textarea", "Bring the kettle, a")
    film.do("fill", "textarea", "and some cups")
    film.do("click", "button")
    studio.rehearse()
    assert [step.value for step in studio.case.steps if step.verb == "fill"] == [
        "Bring the kettle, and some cups"
    ]


def test_a_text_keeps_its_end_when_its_field_slides_back_to_the_beginning():
    text, take = "Early harbour lanterns by the summit of the hill", SlidingTake()
    text = next(text[:end] + "87" for end in range(len(text)) if width_of(text[:end] + "87") > NAME.w - 4)
    take.fill(NAME, text)
    take.wait(0.8)
    take.move(*BUTTON.centre)
    take.focus, take.message = None, "The name is kept"
    take.wait(1)
    assert take.actions()[0].value == text


class SlidingTake(Take):
    def _draw_field(self, page, box):
        text, room = self.texts[box], box.w - 16
        strip = np.full((box.h - 6, 2 * box.w), 250, np.uint8)
        write(strip, text, 0, 18)
        start = max(0, width_of(text) + 3 - room) if box == self.focus else 0
        if box == self.focus and (len(self.frames) - self._last_key) // 13 % 2 == 0:
            strip[3:23, width_of(text) + 1] = 0
        page[box.grown(-8, -3).slices] = strip[:, start : start + room]
        cv2.rectangle(page, box, 170)


def test_a_gap_that_the_pointer_leaves_is_no_space():
    table = np.eye(4)[[1, 0, 3, 0, 2]]
    row = Likelihoods(("", "e", "p", " "), table, pitch=10)
    assert row.shortfalls(["exp"])[0] > 10
    assert row.doubted(10, 40, 0.02).shortfalls(["exp"])[0] < 1.5


def test_a_text_area_that_grows_gets_all_its_rows(studio):
    film = studio.film("""<h1>Notes</h1><textarea aria-label=Note style="font: 16px sans-serif; width: 400px;
        field-sizing: content"></textarea><p><button onclick="out.innerText = 'It is noted'">Keep</button><p id=out>""")
    film.type("textarea", "Annual workshop\nAsk for tickets")
    rows = tuple(line.box for line in film.lines(film.last_shot) if line.text.startswith("A"))
    film.reread(typed=replace(film.last_action.typed, rows=rows))
    film.do("click", "button")
    studio.rehearse()
    assert [step.value for step in studio.case.steps if step.verb == "fill"] == [
        "Annual workshop\nAsk for tickets"
    ]


def test_typing_that_goes_on_unseen_in_a_full_field_is_a_question(studio):
    film = studio.film("""<h1>Hours</h1><input aria-label=Estimate style="font: inherit; width: 70px">
        <p><button onclick="document.body.innerText = 'It is noted'">Keep</button>""")
    film.type("input", "Urgently")
    film.do("fill", "input", "pillar96", read_as="hover")
    film.misread("pillar96", "Urgently")  # so that only the pixels tell
    film.do("click", "button")
    assert "does not show every typed text clearly" in studio.stop()


def test_the_stem_of_a_last_letter_is_not_cut_off_as_a_caret(studio):
    film = studio.film("""<h1>Build</h1><input aria-label=Revision style="font: inherit">
        <p><button onclick="document.body.innerText = 'It is noted'">Keep</button>""")
    film.type("input", "North orchard")
    typed = film.last_action.typed
    film.reread(
        value="North orcharc", typed=replace(typed, rows=(typed.rows[0]._replace(w=typed.rows[0].w - 2),))
    )
    film.do("click", "button")
    film.reread(before=typed.keyframe)
    assert studio.rehearse()[0] == 'fill {label: Revision} with "North orchard"'
