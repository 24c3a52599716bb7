"""A movie in a recording costs no step, and little room."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from drawn import BUTTON, FPS, NAME, SECRET, Take, write

from pytest_autotestai.cases.model import Recording, ReviewReason
from pytest_autotestai.drafting.draft import draft_case
from pytest_autotestai.drafting.splitting import part_of
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.reader import scene_of, store_of, study_scene
from pytest_autotestai.reading.video import store as stores
from pytest_autotestai.reading.video.movies import MovieFilter
from pytest_autotestai.settings import Ocr

LANDSCAPE = cv2.resize(
    np.random.default_rng(0).integers(0, 256, (40, 400), np.uint8), (4800, 480), interpolation=cv2.INTER_CUBIC
)


def panning(seconds, fps=FPS):
    """A movie, in the size of a take."""
    return [LANDSCAPE[:, 6 * number % 4000 :][:, :640] for number in range(round(seconds * fps))]


def timed(frames, fps=FPS):
    return ((number / fps, frame) for number, frame in enumerate(frames))


def fills_the_screen(take):
    take.frames += panning(20)


def plays_in_the_page(take):
    page = take.frames[-1]
    for frame in panning(20):
        take.frames.append(page.copy())
        take.frames[-1][30:140, 160:400] = frame[:110, :240]


@pytest.mark.parametrize("movie", [fills_the_screen, plays_in_the_page])
def test_no_step_is_lost_before_or_after_a_movie(movie):
    take = Take()
    take.fill(NAME, "Sam Sample")
    take.move(*BUTTON.centre)
    take.answer("Your name was saved")
    take.move(560, 380)
    movie(take)
    take.wait(1)
    take.fill(SECRET, "kettle42")
    take.move(*BUTTON.centre)
    take.answer("Welcome back to the shop")
    store = store_of(timed(take.frames))
    reading = study_scene(scene_of(engine_for(Ocr()), store)).reading
    assert [round(until - at) for at, until in reading.movies] == ([20] if movie is fills_the_screen else [])
    assert [(each.verb, each.name, each.value) for each in reading.actions if each.likely] == [
        ("fill", "Name", "Sam Sample"),
        ("click", "Continue", ""),
        ("fill", "Password", ""),
        ("click", "Continue", ""),
    ]
    assert store.tiles.nbytes < 120 * take.frames[0].nbytes


def test_a_movie_that_is_left_out_gets_a_review_note_that_outlasts_the_rehearsal(studio):
    film = studio.film(
        "<h1>Cinema</h1><button onclick=\"this.outerHTML = 'Your seat is booked'\">Book</button>"
    )
    film.do("click", "button", name="Book")
    recording = film.draft().recording
    film.reading = replace(film.reading, duration=14, movies=((2.0, math.inf),))
    note = ReviewReason("A movie fills the screen for 12 s. Nothing that is done meanwhile is read", 2)
    draft = draft_case(film.reading, recording, "a")
    assert note in draft.review
    studio.rehearse(case=draft)
    assert studio.case.review == (note,)
    assert part_of(film.reading, Recording("flow.mp4", "0", end=1.5)).movies == ()


@pytest.mark.parametrize("seed", range(4))
def test_just_the_frames_of_a_movie_are_left_out(seed):
    chance = np.random.default_rng(seed)
    fps, before, after = chance.choice([5, 12, 30]), *chance.integers(1, 30, 2)
    page, movie = np.full((96, 128), 250, np.uint8), panning(chance.uniform(9, 12), fps)
    frames = [*before * [page], *(each[:96, :128] for each in movie), *(after + fps) * [page - 50]]
    store = store_of(timed(frames, fps))
    assert store.times == [0, (before + len(movie)) / fps]
    assert [store.crop(frame).max() for frame in (0, 1)] == [250, 200]


def test_a_form_on_a_moving_background_and_a_long_scroll_are_no_movie():
    forms = [frame.copy() for frame in panning(10, 10)]
    for form in forms:
        write(form, "Your name and your address", 200, 200, 255)
    take = Take()
    for take.scroll in range(0, 400, 4):
        take.wait(1 / FPS)
    for frames in (forms, take.frames):
        movies = MovieFilter()
        assert len(list(movies.passing(timed(frames, 10)))) == 100
        assert not movies.found


def test_what_moves_endlessly_is_kept_in_fewer_frames():
    store = stores.FrameStore.of(timed(frame[:64, :64] for frame in panning(60)))
    assert 5 * 60 <= len(store) < stores.USUAL_SCREENS + 5 * 60
