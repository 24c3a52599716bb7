"""Texts that grow past their fields."""

import random
import textwrap

import pytest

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
