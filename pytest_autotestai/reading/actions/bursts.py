"""Observes the page's reactions: each unbroken stretch of change that is not typing."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.actions.restlessness import Restlessness
from pytest_autotestai.reading.pixels import Blob, Mask, dilated
from pytest_autotestai.reading.scene import Change, Scene
from pytest_autotestai.reading.typed.carets import is_caret
from pytest_autotestai.reading.typed.strokes import Typing

BURST_GAP_S = 0.11  # of stillness between two bursts; low frame rates widen it
LEAST_PIXELS = 14  # at scale 1; fewer changed pixels are left-overs of the pointer or of compression
SCROLLED_SHARE = 0.45  # of the page's height; less is more often a list that closes up
NOTCH = 30  # CSS pixels; a wheel that jumps moves the page further
NEW_TEXT = 120  # pixels of content at scale 1; about a word
NEW_SCREEN = 2500  # the same; about a paragraph
TOOLTIP = (520, 150)  # CSS pixels; with the control that it belongs to
SUDDEN = 6  # times the frame before; a change that much larger starts a burst of its own


@dataclass(frozen=True)
class Burst:
    first: int  # the first frame that shows it
    last: int
    at: float
    until: float
    sharp: tuple[Blob, ...]  # between the frames before and after it
    faint: tuple[Blob, ...]
    opening: tuple[Blob, ...]  # in its first frame alone
    pixels: int  # that changed sharply, at scale 1
    content: int  # those of them that are not straight thin lines, such as focus rings
    is_new_screen: bool  # too much has changed for a hover effect or a tooltip
    scrolled: int = 0  # pixels by which the page moved up

    @property
    def box(self) -> Box:
        return Box.around(blob.box for blob in self.sharp or self.faint or self.opening)


def find_bursts(scene: Scene, typings: list[Typing], cuts: set[int]) -> list[Burst]:
    """`cuts` are frames that must begin a burst, such as the first after the pointer has stopped."""
    strokes = {stroke.frame for typing in typings for stroke in typing.strokes}
    restless = Restlessness(scene)
    gap = max(BURST_GAP_S, 1.5 * scene.store.frame_gap)
    groups: list[list[Change]] = []
    for whole in scene.changes:
        change = _of_the_page(scene, whole, restless)
        if whole.frame in strokes or not (change.faint or _size(change) >= LEAST_PIXELS * scene.scale**2):
            continue
        if groups and change.at - (last := groups[-1][-1]).at <= gap:
            cut = any(frame in cuts or frame in strokes for frame in range(last.frame + 1, change.frame + 1))
            if not cut and _size(change) < SUDDEN * max(200 * scene.scale**2, *map(_size, groups[-1])):
                groups[-1].append(change)
                continue
        groups.append([change])
    return [_burst(scene, group, restless) for group in groups]


def _size(change: Change) -> int:
    return sum(blob.pixels for blob in change.sharp)


def _of_the_page(scene: Scene, change: Change, restless: Restlessness) -> Change:
    def kept(blobs: tuple[Blob, ...]) -> tuple[Blob, ...]:
        return tuple(
            blob
            for blob in blobs
            if not is_caret(blob.box, scene.scale)
            and not scene.status_corner.covers(blob.box)
            and not restless.covers(blob.box, change.at)
        )

    return Change(change.frame, change.at, kept(change.sharp), kept(change.faint))


def _burst(scene: Scene, changes: list[Change], restless: Restlessness) -> Burst:
    first, last = changes[0], changes[-1]
    net = first if first is last else _of_the_page(scene, scene.change(first.frame - 1, last.frame), restless)
    pixels = _size(net)
    contents = {box: content_pixels(scene, first.frame - 1, last.frame, box) for box, _ in net.sharp[:60]}
    content = sum(contents.values())
    area = scene.scale**2
    return Burst(
        first.frame,
        last.frame,
        first.at,
        last.at,
        net.sharp,
        net.faint,
        first.sharp or first.faint,
        round(pixels / area),
        round(content / area),
        content > NEW_SCREEN * area
        and not _fits_tooltip(scene, [box for box in contents if contents[box] > 20 * area]),
        _scrolled(scene, [first.frame - 1, *(change.frame for change in changes)], net)
        if pixels > 1500 * area
        else 0,
    )


def _fits_tooltip(scene: Scene, boxes: list[Box]) -> bool:
    box = Box.around(boxes)
    return box.w < TOOLTIP[0] * scene.scale and box.h < TOOLTIP[1] * scene.scale


def content_outside(scene: Scene, burst: Burst, area: Box) -> float:
    """In pixels at scale 1."""
    others = (box for box, _ in burst.sharp if not area.covers(box))
    return sum(content_pixels(scene, burst.first - 1, burst.last, box) for box in others) / scene.scale**2


def content_pixels(scene: Scene, earlier: int, later: int, box: Box) -> int:
    changed = scene.difference(earlier, later, box)
    return cv2.countNonZero(
        changed & (1 - dilated(_straight_lines(changed, scene.scale), round(3 * scene.scale)))
    )


def _straight_lines(mask: Mask, scale: float) -> Mask:
    def opened(across: float, down: float) -> Mask:
        kernel = np.ones((round(down * scale) | 1, round(across * scale) | 1), np.uint8)
        return cv2.morphologyEx(
            mask, cv2.MORPH_OPEN, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)
        )

    lines: Mask = (opened(30, 0) | opened(0, 14)) & (1 - opened(8, 8))
    return lines


def _scrolled(scene: Scene, frames: list[int], net: Change) -> int:
    """How far the changed part of the page moved, if moving is all that it did."""
    box = Box.around(blob.box for blob in net.sharp)
    if box.h < SCROLLED_SHARE * scene.page.h:
        return 0
    steps = (
        [(a, b) for a, b in pairwise(frames) if len(scene.change(a, b, box).sharp) > 3][:6]
        if len(frames) > 2
        else []
    )
    shifts = [_shift(scene, a, b, box) for a, b in steps or [(frames[0], frames[-1])]]
    nudged = len(shifts) == 1 and abs(shifts[0]) < NOTCH * scene.scale  # to bring a focused field into view
    return sum(shifts) if sum(map(bool, shifts)) > len(shifts) / 2 and not nudged else 0


def _shift(scene: Scene, earlier: int, later: int, box: Box) -> int:
    columns = 48
    before, after = (
        cv2.resize(scene.store.crop(frame, box), (columns, box.h), interpolation=cv2.INTER_AREA).astype(
            np.float32
        )
        for frame in (earlier, later)
    )
    before, after = np.diff(before, axis=0), np.diff(after, axis=0)
    moving = np.abs(before - after).mean(axis=0) > 0.3  # a side bar may stay where it is
    if moving.sum() < 4:
        return 0
    before, after = np.ascontiguousarray(before[:, moving]), np.ascontiguousarray(after[:, moving])
    height = len(before)
    padded = np.pad(before, [(height // 2, height // 2), (0, 0)])
    offset = int(cv2.matchTemplate(padded, after, cv2.TM_CCORR).argmax()) - height // 2
    ours, theirs = (
        (before[offset:], after[: height - offset]) if offset >= 0 else (before[:offset], after[-offset:])
    )
    likeness = (ours * theirs).sum() / max(1e-6, np.linalg.norm(ours) * np.linalg.norm(theirs))
    return offset if likeness > 0.75 else 0
