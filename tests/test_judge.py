"""The judge on generated pages, whose pictures are compressed and read by the real OCR."""

from __future__ import annotations

import html
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import pytest
from playwright.sync_api import Browser, Page

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.reading.model import Keyframe, Reading, Word
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.likelihoods import Likelihoods
from pytest_autotestai.reading.ocr.text import line_of, read_lines
from pytest_autotestai.rehearsal.judge.judge import Judge
from pytest_autotestai.rehearsal.judge.keys import key_of
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen, Video
from pytest_autotestai.settings import Ocr

SIZE = 760, 520
PAGES, TRIALS = 5, 100
FONTS = ("Liberation Sans", "Liberation Serif", "Liberation Mono", "sans-serif")
WORDS = """amber bridge candle deliver engine forest garden harbour island journey kettle lantern meadow needle
    orchard pebble quarry river saddle timber valley window saved active open paid was not the for new""".split()  # noqa: SIM905
STATES = ("Active", "Inactive", "Pending", "Closed")


@dataclass
class Sample:
    """A page, as the parts that can be changed."""

    parts: dict[str, str]

    @classmethod
    def of(cls, chance: Random) -> Sample:
        def words(count: int) -> str:
            return " ".join(chance.sample(WORDS, count)).capitalize()

        parts = {
            "word heading": words(3),
            "word sentence": words(8),
            "digit total": str(chance.randrange(10, 999)),
        }
        for row in range(4):
            parts |= {f"word name{row}": words(2), f"digit count{row}": str(chance.randrange(1, 99))}
            parts |= {f"tick {row}": chance.choice(("", "checked"))}
        return cls(
            parts
            | {
                "value text": words(2),
                "value number": str(chance.randrange(2, 99)),
                "option": chance.choice(STATES),
            }
        )

    def changed(self, chance: Random) -> Sample:
        kind = chance.choice(("word", "digit", "tick", "option", "value"))
        name = chance.choice([name for name in self.parts if name.startswith(kind)])
        old = new = self.parts[name]
        while new == old:
            if kind in ("tick", "option"):
                new = chance.choice(STATES if kind == "option" else ("", "checked"))
            elif old.isdigit():
                at = chance.randrange(len(old))
                new = old[:at] + chance.choice("123456789") + old[at + 1 :]
            else:
                words = old.split()
                at = chance.randrange(len(words))
                words[at] = chance.choice((chance.choice(WORDS), f"un{words[at].lower()}"))
                new = " ".join(words).capitalize()
        return Sample(self.parts | {name: new})

    def page(self, font: str = FONTS[0], size: int = 15) -> str:
        part = {name: html.escape(text) for name, text in self.parts.items()}
        rows = "".join(
            f"<tr><td><input type=checkbox {part[f'tick {row}']}><td>{part[f'word name{row}']}<td>{part[f'digit count{row}']}"
            for row in range(4)
        )
        options = "".join(f"<option {'selected' * (state == part['option'])}>{state}" for state in STATES)
        return f"""<style>body, input, select {{ font: {size}px '{font}' }} td {{ padding: 6px 24px 6px 0 }}</style>
            <body style="margin: 24px"><h2>{part["word heading"]}</h2><p>{part["word sentence"]}</p><table>{rows}</table>
            <p>Total: {part["digit total"]} items</p><p><label>Title <input value="{part["value text"]}"></label></p>
            <p><label>Amount <input value="{part["value number"]}"></label></p>
            <p><label>State <select style="width: 140px">{options}</select></label></p>"""


class Still(CachedReading):
    def __init__(self, page: Page) -> None:
        shot = np.frombuffer(page.screenshot(type="jpeg", quality=60), np.uint8)
        self._picture, frame = cv2.imdecode(shot, cv2.IMREAD_GRAYSCALE), Keyframe(0, 0)
        self.engine = engine_for(Ocr())
        self.reading = Reading(SIZE, 0, Box(0, 0, *SIZE), 1, None, None, frame, frame, ())
        self._read = tuple(read_lines(self.engine, self._picture, 1))

    def grey(self, keyframe, box=None):
        return self._picture[box.slices]

    def lines(self, keyframe, within=None):
        return self._read


@pytest.fixture(scope="module")
def tab(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": SIZE[0], "height": SIZE[1]}) as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def filmed(tab: Page) -> list[tuple[Sample, Screen]]:
    samples = []
    for seed in range(PAGES):
        sample = Sample.of(Random(seed))
        tab.set_content(sample.page(FONTS[seed % 2], 14 + seed % 3))
        samples.append((sample, Video(Still(tab), None).screen(Keyframe(0, 0))))
    return samples


def judged(tab: Page, screen: Screen, page: str) -> list[str]:
    tab.set_content(page)
    return [str(each) for each in Judge().compare(screen, View(tab)).open]


def test_one_changed_word_digit_tick_option_or_value_is_found(tab: Page, filmed) -> None:
    chance, missed = Random(1), []
    for trial in range(TRIALS):
        sample, screen = filmed[trial % PAGES]
        changed = sample.changed(chance)
        if not judged(tab, screen, changed.page(chance.choice(FONTS), chance.choice((14, 15, 16)))):
            missed.append(set(changed.parts.items()) ^ set(sample.parts.items()))
    assert len(missed) <= TRIALS // 100, missed


def test_nothing_is_open_on_an_unchanged_page_in_any_font(tab: Page, filmed) -> None:
    looks = [(font, size) for font in FONTS for size in range(13, 18)]
    found = [
        each
        for sample, screen in filmed
        for look in looks
        if (each := judged(tab, screen, sample.page(*look)))
    ]
    assert len(looks) * PAGES == TRIALS
    assert len(found) <= TRIALS // 100, found


@pytest.mark.parametrize(("x", "is_open"), [(205, False), (90, True)])
def test_a_lists_arrow_that_compression_makes_a_sign_is_no_option(tab: Page, x: int, is_open: bool) -> None:
    page = """<p>Choose the room for your stay</p><select style="position: absolute; left: 20px; top: 60px;
        width: 200px; height: 30px; font-size: 15px"><option>Room<option>Room 1</select>"""
    tab.set_content(page)
    still = Still(tab)
    still._read += (line_of([Word("1", Box(x, 62, 12, 26))], 0.66),)
    assert bool(judged(tab, Video(still, None).screen(Keyframe(0, 0)), page)) == is_open


def spelt(slices: str) -> Likelihoods:
    alphabet = ("", *sorted(set(slices) - {"-"}))
    table = np.array([np.eye(len(alphabet))[alphabet.index(letter.strip("-"))] for letter in slices])
    return Likelihoods(alphabet, table, pitch=1)


@pytest.mark.parametrize(
    ("slices", "text", "fits"),
    [
        ("1-00-", "10", True),
        ("1-00-", "100", False),
        ("1-0-0", "100", True),
        ("fil-e", "File", True),
        ("a-b--", "a b", True),
    ],
)
def test_a_letter_counts_twice_only_with_a_gap_between(slices: str, text: str, fits: bool) -> None:
    assert (spelt(slices).shortfalls([text], key_of)[0] < 1) == fits
