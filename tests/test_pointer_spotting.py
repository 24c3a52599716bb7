"""The network finds a pointer whose shapes can't be learnt from its moves."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest
from drawn import BUTTON, NAME, Take

from pytest_autotestai.reading.pointer.enlarging import firmer_track
from pytest_autotestai.reading.pointer.shapes import Shape
from pytest_autotestai.reading.pointer.spotting import with_spotted
from pytest_autotestai.reading.pointer.tracking import changes_of, follow_pointer
from pytest_autotestai.reading.video.store import FrameStore


def track_of(frames):
    store = FrameStore.of((number / 2, frame) for number, frame in enumerate(frames))
    moved = changes_of(store)
    learnt = follow_pointer(store, moved)
    return learnt, with_spotted(store, learnt, moved)


@pytest.mark.parametrize("seed", range(4))
def test_a_shrunk_pointer_that_jumps_twice_is_found_in_each_place(seed):
    chance, take, frames, stops = random.Random(seed), Take(dark=bool(seed % 2)), [], []
    for left in (30, 230, 430):
        take.move(left + chance.randrange(150), chance.randrange(300, 440))
        frames.append(cv2.resize(take.frames[-1], None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA))
        stops.append(np.multiply(take.pointer, 0.45))
    learnt, track = track_of(frames)
    assert not any(learnt)
    for pointer, stop in zip(track, stops, strict=True):
        assert pointer.shape.kind == "arrow"
        assert pointer.point == pytest.approx(stop, abs=3)


def test_typed_strokes_and_hover_effects_are_no_pointer():
    take = Take(shows_pointer=False)
    take.fill(NAME, "Ill 1T Ivy")
    take.move(*BUTTON.centre)
    take.answer("It is entered in this form")
    assert not any(track_of(take.frames)[1])


def test_a_loose_match_on_the_page_gives_way_to_the_pointer_itself():
    take, frames = Take(), []
    for stop in ((100, 400), (300, 380), (500, 420)):
        take.move(*stop)
        frames.append(take.frames[-1])
    store = FrameStore.of((number / 2, frame) for number, frame in enumerate(frames))
    moved = changes_of(store)
    true = with_spotted(store, [None] * 3, moved)
    astray = replace(true[2], box=true[2].box.moved(-150, -200), misfit=0.6)
    assert with_spotted(store, [*true[:2], astray], moved)[2].point == pytest.approx((500, 420), abs=3)


def test_a_loose_match_that_the_network_has_refuted_does_not_come_back():
    take, frames = Take(), []
    for stop in ((100, 400), (300, 380), (500, 420)):
        take.move(*stop)
        frames.append(take.frames[-1])
    take.shows_pointer = False
    take.wait(0.1)
    store = FrameStore.of((number / 2, frame) for number, frame in enumerate([*frames, take.frames[-1]]))
    moved = changes_of(store)
    true = with_spotted(store, [None] * 4, moved)
    astray = replace(true[2], box=true[2].box.moved(-150, -200), misfit=0.6)
    assert with_spotted(store, [*true[:2], astray, astray], moved)[3] is None


def test_a_narrow_hand_points_with_its_finger():
    mask = np.zeros((26, 18), np.uint8)
    mask[:5, 5:9] = mask[5:12, 5:] = mask[12:17] = mask[17:22, 4:17] = mask[22:, 8:10] = 1
    hand = Shape(mask * 255, mask)
    assert (hand.kind, hand.hotspot.y < 4) == ("hand", True)


def test_a_pointer_that_enlarging_has_lost_keeps_the_track_that_it_had():
    take = Take()
    for stop in ((100, 400), (300, 380)):
        take.move(*stop)
    small = FrameStore.of((number / 25, frame) for number, frame in enumerate(take.frames))
    large = FrameStore.of(
        (at, cv2.resize(small.crop(n), None, fx=2, fy=2)) for n, at in enumerate(small.times)
    )
    track = firmer_track(large, [None] * len(large), small, follow_pointer(small, changes_of(small)))
    assert track[-1].point == pytest.approx((600, 760), abs=6)
