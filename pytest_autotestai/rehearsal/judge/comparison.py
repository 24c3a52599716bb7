"""Finds the differences between one screen and one look at the page, and explains those that it can."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from rapidfuzz.distance import LCSseq

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import PageWord
from pytest_autotestai.locating.volatile import timing_label, volatile_spans
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.judge.agreement import Agreement
from pytest_autotestai.rehearsal.judge.autofill import Autofill, autofill_lists
from pytest_autotestai.rehearsal.judge.browser import browser_areas, is_file_prompt
from pytest_autotestai.rehearsal.judge.differences import NEAR_MISS, Difference, Explanation
from pytest_autotestai.rehearsal.judge.fields import Fields, emptied_fields, grouped
from pytest_autotestai.rehearsal.judge.icons import without_icons
from pytest_autotestai.rehearsal.judge.keys import is_wordy, key_of, likeness
from pytest_autotestai.rehearsal.judge.layout import Layout
from pytest_autotestai.rehearsal.judge.lexicon import Lexicon
from pytest_autotestai.rehearsal.judge.matching import Matching, Mismatch
from pytest_autotestai.rehearsal.judge.memory import Memory
from pytest_autotestai.rehearsal.judge.order import order_differences
from pytest_autotestai.rehearsal.judge.outlines import SCROLL_BAR_PX
from pytest_autotestai.rehearsal.judge.pixels import Pixels
from pytest_autotestai.rehearsal.judge.spoiling import is_spoilt
from pytest_autotestai.rehearsal.judge.strikes import strike_differences
from pytest_autotestai.rehearsal.live.view import View
from pytest_autotestai.rehearsal.video import Screen

MOST_CONFIRMED = 4  # differences that the pixels bear out; with so many, the sides differ whatever the rest
SENTENCE_WORDS = 3
SCROLLED_PX = 20  # a layer that lies further off may have more or less in view than the video's
_TOKEN = re.compile(r"[A-Za-z]\d|\*{3}")  # beside an id, this is part of another
_LETTERED = re.compile(r"[^\W\d]\w?")
_COUNT = re.compile(r"\(\d{1,3}\)")


class Comparison:
    """All that hangs on nothing but the two sides."""

    def __init__(self, screen: Screen, view: View, typed: list[str], memory: Memory) -> None:
        self._screen, self._page, self._typed, self._memory = screen, view.page, typed, memory
        self._view, self._pixels, self._lexicon = view, Pixels(screen, view), Lexicon(view.page.language)
        lines = without_icons(screen.lines, view.page, typed)
        matching = Matching(lines, view.page, self._pixels.is_misread)
        if emptied := emptied_fields(screen, view, matching.layout):
            matching = Matching(lines, view.page, self._pixels.is_misread, emptied)
        self.layout, self._mismatches = matching.layout, matching.mismatches
        self.as_agreement = Agreement(screen, view.page, self.layout)
        self._unchanged: dict[tuple[Box, Box, Screen], bool] = {}
        unpaired = [each.line for each in matching.mismatches if each.line and each.seen]
        loose = [line for line in unpaired if not self._fields.begins_with(line.box)]
        self._foreign = browser_areas(screen, view.page, loose)

    @cached_property
    def popups(self) -> tuple[Autofill, ...]:
        return tuple(autofill_lists(self._screen, self._page, self.layout))

    def is_unchanged(self, each: Difference, since: Agreement | None) -> bool:
        if since is None or each.kind != "text":
            return False
        key = each.in_video, each.on_page, since.screen
        if key not in self._unchanged:
            self._unchanged[key] = since.holds_at(each, self.as_agreement)
        return self._unchanged[key]

    @cached_property
    def _paired(self) -> set[int]:
        return {at for pair in self.layout.pairs for at in pair.words}

    @cached_property
    def _other_texts(self) -> set[int | None]:
        """The sentences of the page of which the video has less than half."""
        words = [
            (at, w.passage)
            for at, w in enumerate(self._page.words)
            if w.sight == "shown" and w.passage is not None
        ]
        counts = Counter(passage for _, passage in words)
        lacking = Counter(passage for at, passage in words if at not in self._paired)
        return {
            passage
            for passage, count in lacking.items()
            if count > SENTENCE_WORDS and 2 * count > counts[passage]
        }

    @cached_property
    def _lacking_layers(self) -> set[int]:
        """Such as a dialog that is closed in the video. A few of its words elsewhere don't place the rest."""
        words = [(at, word) for at, word in enumerate(self._page.words) if word.sight != "faded"]
        counts = Counter(word.layer for _, word in words)
        found = Counter(word.layer for at, word in words if at in self._paired)
        scrolling = {word.layer for _, word in words if word.sight == "away"}
        return {e for e in counts.keys() - scrolling if e is not None and 2 * found[e] < counts[e]}

    @cached_property
    def _is_wider_than_its_window(self) -> bool:
        return any(w.sight == "away" and w.box.x > self._page.size[0] - w.box.w for w in self._page.words)

    @cached_property
    def _fields(self) -> Fields:
        return Fields(self._screen, self._view, self.layout)

    @cached_property
    def differences(self) -> list[Difference]:
        texts = list(self._examined(each for one in self._mismatches if (each := self._difference(one))))
        return [
            *(each for each in texts if not each.element),
            *(self._unless_covered(each, texts) for each in self._fields.differences(grouped(texts))),
            *order_differences(self._page, self.layout),
            *strike_differences(self._screen, self._view, self.layout),
        ]

    def _difference(self, mismatch: Mismatch) -> Difference | None:
        """None for the page's words that the video could not have shown."""
        words = [self._page.words[at] for at in mismatch.shown]
        on_page = Box.around(word.box for word in words) if words else None
        if mismatch.seen:
            in_video = Box.around(word.box for word in mismatch.seen)
        else:
            assert on_page is not None
            in_video = self.layout.box_in_video(on_page, words[0].layer)
            if not mismatch.is_in_context and not self._is_in_view(mismatch, in_video, on_page):
                return None
        on_page = on_page or self._carried(in_video, mismatch.line)
        beside = (w for w in self._page.words if w.sight == "shown" and w.box.overlaps(on_page.grown(8, -2)))
        passage = next((w.passage for w in (words or (beside if mismatch.is_in_context else ()))), None)
        each = Difference(
            "text",
            " ".join(word.text for word in mismatch.seen),
            " ".join(word.text for word in words),
            in_video,
            on_page,
            mismatch.line.text if mismatch.line else "",
            None if passage is None else self._page.passages[passage],
            is_in_context=mismatch.is_in_context,
            is_in_another_text=passage in self._other_texts,
        )
        each = replace(each, element=self._fields.holding(each))
        if words and all(word.sight == "covered" for word in words) and each.is_near_miss:
            return replace(each, explanation="out of view")
        line, text = mismatch.line, each.passage.text if each.passage and not each.element else ""
        readings = [(line.text, line.box, text), (each.seen, in_video, each.shown)] if line and text else []
        is_cut = any(self._pixels.is_cut_by_the_pointer(*reading) for reading in readings)
        has_lost_letters = readings and passage is not None and self._has_lost_letters(each, passage)
        if is_cut or has_lost_letters:
            return replace(each, explanation="under the pointer")
        if is_spoilt(each, self._screen, self._lexicon, self._memory.agreed_texts, self._typed):
            return replace(each, explanation="illegible")
        return replace(each, explanation=self._at_a_glance(each))

    def _has_lost_letters(self, each: Difference, passage: int) -> bool:
        """A short text that both sides had is as wide as before, but has lost letters at the pointer."""
        text, hidden = self._page.passages[passage].text, self._screen.hidden
        if not hidden or text not in self._memory.agreed_texts or any(map(str.isdigit, text + each.seen)):
            return False
        words = [word for word in self._page.words if word.passage == passage]
        box = self.layout.box_in_video(Box.around(word.box for word in words), words[0].layer)
        seen, whole = key_of(each.seen), key_of(text)
        is_a_rest = len(seen) < len(whole) and LCSseq.similarity(seen, whole) >= len(seen) - 1
        is_as_wide = each.in_video.grown(box.h / 2, box.h).covers(box)
        return is_a_rest and is_as_wide and hidden.overlaps(box) and hidden.grown(2 * hidden.w).covers(box)

    def _carried(self, box: Box, line: Line | None) -> Box:
        """Words of its own line tell best where it would be."""
        own = [pair for pair in self.layout.pairs if line and line.box.covers(pair.video)]
        return (Layout([pair._replace(weight=1) for pair in own]) if own else self.layout).box_on_page(box)

    def _is_in_view(self, mismatch: Mismatch, in_video: Box, on_page: Box) -> bool:
        words = [self._page.words[at] for at in mismatch.shown]
        if words[0].layer in self._lacking_layers:
            return words[0].sight == "shown" and not words[0].is_cut
        if in_video.x < -SCROLLED_PX and words[0].sight == "shown" and not self._is_wider_than_its_window:
            in_video = in_video._replace(x=0)  # the video lacks this side bar, so the rest has moved over
        in_video = self._pushed_down(in_video, on_page, words[0].layer)
        if not Box(0, 0, *self._screen.size).covers(in_video):
            # On a page too short to scroll, what lies above all that the video shows has pushed that down.
            is_short = self._page.height <= self._page.size[1] and words[0].layer is None
            return is_short and in_video.y < 0 and words[0].sight == "shown" and self._is_an_error(words[0])
        layer = [word for word in self._page.words if word.layer is not None and word.layer == words[0].layer]
        below = [word.sight for word in layer if word.box.y >= on_page.bottom]
        if in_video.y >= on_page.y and "away" in below and "shown" not in below:
            return False  # the last row of a box that scrolls, which a scroll bar leaves less room
        if abs(in_video.y - on_page.y) <= SCROLLED_PX:
            return any(word.sight == "shown" and not word.is_cut for word in words)
        heights = [pair.video.centre.y for pair in self.layout.pairs if pair.layer == words[0].layer]
        is_among = bool(heights) and min(heights) - 2 <= in_video.centre.y <= max(heights) + 2
        # A bar that stays in place may lie over it.
        is_under = any(p.video.overlaps(in_video) and p.layer != words[0].layer for p in self.layout.pairs)
        is_clear = words[0].layer is None and words[0].sight == "shown" and in_video.y > on_page.y
        return (is_among or is_clear) and not is_under and 0 <= on_page.x < self._page.size[0]

    def _pushed_down(self, in_video: Box, on_page: Box, layer: int | None) -> Box:
        """Below the words before it, if those have wrapped into its place in the video."""
        above = (e for e in self.layout.pairs if e.layer == layer and e.page.bottom <= on_page.y + 2)
        wrapped = (e for e in above if e.video.overlaps(in_video) and e.weight)
        return max(
            (in_video._replace(y=e.video.y + on_page.y - e.page.y) for e in wrapped),
            key=lambda box: box.y,
            default=in_video,
        )

    def _is_an_error(self, word: PageWord) -> bool:
        return word.passage is not None and self._page.passages[word.passage].failure

    def _at_a_glance(self, each: Difference) -> Explanation | None:
        if any(area.overlaps(each.in_video.grown(8, 0)) for area in self._foreign) or self._is_caret(each):
            return "drawn by the browser"
        if not each.shown and each.in_video.x >= self._screen.size[0] - SCROLL_BAR_PX and len(each.seen) == 1:
            return "drawn by the browser"  # a scroll bar's arrow
        if not each.seen and self._screen.hides(each.in_video) and len(each.shown.split()) == 1:
            return "under the pointer"
        if each.passage and each.passage.tooltip and not each.seen:
            return "under the pointer"
        if self._is_volatile(each) or self._is_a_timing(each):
            return "a date, id or duration"
        if not each.shown and not each.element:
            if self._is_read_twice(each):
                return "illegible"
            is_icon = not is_wordy(each.seen) and not any(map(str.isdecimal, each.seen))  # unlike ①
            if is_icon and not (each.is_in_context and len(each.seen) > 1 and each.seen.islower()):
                return "a picture"
            if self._is_in_picture(each) or self._is_a_lettered_icon(each) or self._is_drawn_there(each):
                return "a picture"
        return None

    def _is_read_twice(self, each: Difference) -> bool:
        """The detector may find the ends of words once more, as a line of its own."""
        box, agreed = each.in_video, [pair.video for pair in self.layout.pairs if pair.weight]
        ends = (Point(x, box.centre.y) for x in (box.x, box.right))
        is_stray = each.seen == each.line and not is_wordy(each.seen)
        return is_stray and all(any(word.distance(end) == 0 for word in agreed) for end in ends)

    def _is_caret(self, each: Difference) -> bool:
        """It is read as a 1, and joined to the number of an editor's line."""
        focus, around = self._page.focus, each.on_page.grown(each.on_page.h, 0)
        if not (focus and focus.is_editor and focus.box.overlaps(around)):
            return False
        key = key_of(each.seen)
        beside = (w for w in self._page.words if w.box.overlaps(around))
        return key.endswith("1") and key[:-1] in ("", *(key_of(word.text) for word in beside))

    def _is_volatile(self, each: Difference) -> bool:
        if each.shown in self._typed and not each.element:
            return False
        if each.line.isdigit() and not (each.shown or each.element) and self._is_bare(each.on_page):
            return False  # an id would have another in its place
        sides = (each.seen, each.line), (each.shown, each.passage.text if each.passage else each.shown)
        found = [self._lies_in_volatile(part, whole) for part, whole in sides if part]
        is_token = volatile_spans(sides[1][1], self._typed) and _TOKEN.search(f"{each.seen} {each.shown}")
        return bool(is_token) or all(found) or (any(found) and each.is_near_miss and each.size <= 3)

    def _is_a_timing(self, each: Difference) -> bool:
        """Its label goes with it, since too little is left to find that by."""
        if each.element or each.shown:
            return bool(each.passage and not each.seen and timing_label(each.passage.text))
        rest = key_of(re.sub(r"[\d.,]+ ?(m?s\b)?", "", each.seen))
        labels = (timing_label(passage.text) for passage in self._page.passages)
        return rest != key_of(each.seen) and any(label and key_of(label) == rest for label in labels)

    def _lies_in_volatile(self, part: str, whole: str) -> bool:
        spans = [
            (start, end)
            for start, end, _ in volatile_spans(whole, self._typed)
            if not _COUNT.fullmatch(whole[max(0, start - 1) : end + 1])
        ]
        touched = [
            key_of(word[0])
            for word in re.finditer(r"\S+", whole)
            if any(start < word.end() and word.start() < end for start, end in spans)
        ]
        return all(any(key_of(word) in key for key in touched) for word in part.split())

    def _is_in_picture(self, each: Difference) -> bool:
        box = each.on_page
        shared = (picture.clipped(box) for picture in self._page.pictures if picture.overlaps(box))
        is_over_text = is_wordy(each.seen) and any(
            word.sight == "shown" and word.box.overlaps(box.grown(box.h / 2)) for word in self._page.words
        )
        if sum(part.area for part in shared) < box.area / 2 or is_over_text:
            return False
        # A dialog may open over the empty part of a canvas.
        return not is_wordy(each.seen) or self._pixels.page_may_have_print(box.grown(box.h))

    def _is_drawn_there(self, each: Difference) -> bool:
        """An icon far from any word, or a file field, whose words are the browser's."""
        if is_wordy(each.seen):
            files = (e.box for e in self._page.elements if e.type == "file" and e.sight == "shown")
            return is_file_prompt(each.seen) and any(b.grown(2 * b.h).overlaps(each.on_page) for b in files)
        box = each.in_video
        icons = (picture for picture in self._page.pictures if picture.area <= 2 * box.area)
        return not each.is_in_context and any(icon.distance(box.centre) == 0 for icon in icons)

    def _is_a_lettered_icon(self, each: Difference) -> bool:
        """Such as H1 in a toolbar, which has no words to be placed by."""
        around = each.on_page.grown(each.on_page.h)
        is_sign = all(_LETTERED.fullmatch(word) for word in each.seen.split()) and not each.is_in_context
        return is_sign and any(picture.overlaps(around) for picture in self._page.pictures)

    def _examined(self, differences: Iterable[Difference]) -> Iterator[Difference]:
        confirmed = 0
        for each in differences:
            is_known = each.explanation or self._memory.explains(each, self._page)
            if not is_known and (confirmed < MOST_CONFIRMED or each.element):
                each = replace(each, explanation=self._by_pixels(each))
                confirmed += each.explanation is None and not each.element
            yield each

    def _by_pixels(self, each: Difference) -> Explanation | None:
        pixels, in_video, on_page = self._pixels, each.in_video, each.on_page
        if not each.seen:
            if pixels.is_pale_and_unread(each):
                return "illegible"
            if each.is_in_context:
                return None
            places = [in_video, *([] if is_wordy(each.shown) else pixels.unread_beside(in_video, on_page))]
            if any(pixels.video_shows(each.shown, box.grown(0, -0.12 * box.h)) for box in places):
                return "illegible"
            is_pale = not pixels.page_may_have_print(on_page)  # compression leaves little of it
            if (is_pale or pixels.look_alike(in_video, on_page)) and not pixels.is_legible(in_video):
                return "illegible"
            return None if pixels.page_shows(each.shown, on_page) else "a picture"
        if each.shown and not each.element and self._is_halved_by_the_edge(each):
            return "out of view"
        if not pixels.is_legible(in_video):
            is_telling = each.size > 1 or (each.element is not None and is_wordy(each.seen))
            is_unlike = is_wordy(each.shown) and not each.is_near_miss and is_telling
            if self._may_be_covered(each):
                return "out of view"
            if each.element and each.is_recount and not pixels.video_shows(each.shown, in_video):
                return None  # a field's border spoils a short number, but the decoder can read it
            return None if is_unlike or (each.element and not each.shown) else "illegible"
        if pixels.is_too_small_to_tell(each):
            return "illegible"
        if each.shown:
            expected = self.layout.box_in_video(on_page, self._layer_at(on_page))
            was_whole = bool(each.passage and each.passage.text in self._memory.agreed_texts)
            if pixels.is_overlaid(each, expected, was_whole=was_whole and not each.is_other_number):
                return "out of view"
            whole = Box.around([in_video, expected._replace(y=in_video.y, h=in_video.h)])
            if each.is_near_miss and pixels.video_shows(each.shown, whole):
                return "illegible"  # the detector has left off a faint end
            if each.is_near_miss and (pixels.read_alike(in_video, on_page) or pixels.has_icons_beside(each)):
                return "a picture"
            if pixels.page_shows(each.shown, on_page):
                return None
            return (
                "a picture"
                if each.is_near_miss or not is_wordy(each.seen) or pixels.read_alike(in_video, on_page)
                else None
            )
        if self._is_a_sliver(each):
            return "out of view"
        if self._is_bare(on_page) and pixels.page_draws(each):
            return "a picture"
        return "a picture" if pixels.read_alike(in_video, on_page) else None

    def _is_bare(self, on_page: Box) -> bool:
        return not any(word.sight != "faded" and word.box.overlaps(on_page) for word in self._page.words)

    def _is_halved_by_the_edge(self, each: Difference) -> bool:
        """Of the window, or of a list that scrolls. Halves of letters are read as other letters."""
        if each.in_video.bottom >= self._screen.size[1] - 2:
            return 2 * each.in_video.h <= each.on_page.h
        words = [word for word in self._page.words if word.layer is not None]
        halved = (w for w in words if w.sight == "covered" and w.box.overlaps(each.on_page))
        layers = {word.layer for word in halved if 2 * each.in_video.h <= word.box.h}
        return any({"shown", "away"} <= {w.sight for w in words if w.layer == layer} for layer in layers)

    def _is_a_sliver(self, each: Difference) -> bool:
        """Of words that lie under a bar or past an edge on the page, the video may show a misread part."""
        around = each.on_page.grown(each.on_page.h, SCROLLED_PX + each.on_page.h)
        near = (
            w.passage for w in self._page.words if w.sight in ("covered", "away") and w.box.overlaps(around)
        )
        texts = (self._page.passages[at].text for at in set(near) if at is not None)
        return not each.element and any(likeness(each.seen, text) >= NEAR_MISS for text in texts)

    def _may_be_covered(self, each: Difference) -> bool:
        """The edge of a toast or a menu may leave a sliver of the words beside it."""
        page, around = self._page, each.on_page.grown(each.on_page.h)
        near = (w.passage for w in page.words if w.sight == "shown" and w.box.overlaps(around))
        others = (page.passages[at] for at in near if at is not None)
        is_below = each.passage is not None and not (each.passage.floating or each.passage.message)
        return is_below and any(other.floating or other.message for other in others)

    def _layer_at(self, box: Box) -> int | None:
        return next((word.layer for word in self._page.words if box.covers(word.box)), None)

    def _unless_covered(self, entry: Difference, texts: list[Difference]) -> Difference:
        if any(area.overlaps(entry.in_video) for area in self._foreign):
            return replace(entry, explanation="drawn by the browser")
        if not self._fields.is_hidden(entry, texts):
            return entry
        assert entry.element is not None
        was_filmed = (self._page.document, entry.element.number) in self._memory.agreed_fields
        if was_filmed and entry.shown and not self._fields.has_words_over_it(entry, texts):
            return replace(entry, kind="place", seen="", element=None)  # no typing makes up for that
        return replace(entry, explanation="out of view")
