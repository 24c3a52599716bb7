"""Pairs the lines of a screen with the words of the page, one to one, and keeps what is left over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import PageWord, Snapshot
from pytest_autotestai.reading.model import Line, Word
from pytest_autotestai.rehearsal.judge.icons import without_joined_icons
from pytest_autotestai.rehearsal.judge.keys import joined_key, key_of
from pytest_autotestai.rehearsal.judge.layout import Layout, Pair

TELLING_CHARS = 4  # a shorter text is found by chance
IN_PLACE = 0.2  # share of the words nearby that must put a repeated text where the page has it
ALIKE_PERCENT = 75  # for a line to be taken for one elsewhere on the page
CONTEXT_SHARE = 0.35  # of a line's letters; any two sentences share a short word
PUSHED_PX = 150
MOST_TWINS = 300


@dataclass(frozen=True)
class Piece:
    """Successive words of one line."""

    line: Line
    words: tuple[Word, ...]

    @cached_property
    def key(self) -> str:
        return joined_key(word.text for word in self.words)

    @cached_property
    def spaced(self) -> str:
        """Is found in another's only as whole words."""
        return f" {' '.join(key_of(word.text) for word in self.words)} "

    @property
    def box(self) -> Box:
        return Box.around(word.box for word in self.words)


@dataclass(frozen=True)
class Mismatch:
    """Words that stand in the same place and differ. Either side may have none."""

    line: Line | None
    seen: tuple[Word, ...]
    shown: tuple[int, ...]  # places in `Snapshot.words`
    at: int = 0  # where in the line the page's words belong
    is_in_context: bool = False  # other words of the line agree


class Matching:
    """`is_misread` tells whether the video's pixels may as well show the page's words."""

    def __init__(
        self,
        lines: Sequence[Line],
        page: Snapshot,
        is_misread: Callable[[Mismatch], bool],
        emptied: Container[int | None] = (),
    ) -> None:
        """The words of the `emptied` fields are not in the video, whatever else reads like them."""
        self._page, self._is_misread = page, is_misread
        self._free = {at for at, word in enumerate(page.words) if word.sight != "faded" and key_of(word.text)}
        gone = {at for at in self._free if page.words[at].field in emptied}
        self._free -= gone
        self._stream = _Stream(page, sorted(self._free))
        self.pairs: list[Pair] = []
        self.mismatches: list[Mismatch] = []
        self._begun: set[tuple[Line, int | None]] = set()  # passages of which a line has a good part
        pieces = [Piece(line, tuple(word for word in line.words if key_of(word.text))) for line in lines]
        left = self._pair_in_place(self._pair_unique([piece for piece in pieces if piece.words]))
        parts = [piece for piece in left if _is_part_of_another(piece, left)]
        left = self._pair_anywhere([piece for piece in left if piece not in parts], ("shown", "covered"))
        left = self._pair_in_place([*self._pair_roughly(left), *parts])
        left = self._pair_roughly(self._pair_anywhere(left, ("shown", "covered")))
        left = self._pair_anywhere(left, ("away",))
        self.mismatches += [Mismatch(piece.line, piece.words, ()) for piece in left]
        self._free |= gone
        self.mismatches += [Mismatch(None, (), run) for run in self._unpaired_runs()]
        self.layout = Layout(without_joined_icons(self.pairs))

    def _pair_unique(self, pieces: list[Piece]) -> list[Piece]:
        counts = Counter(piece.key for piece in pieces)
        unique = [
            (piece, spans[0])
            for piece in sorted(pieces, key=lambda piece: -len(piece.key))
            if counts[piece.key] == 1 and len(piece.key) >= TELLING_CHARS
            if len(spans := self._stream.find(piece.key)) == 1 and not _is_part_of_another(piece, pieces)
        ]
        rough = Layout([pair for piece, span in unique for pair in self._pairs_of(piece.words, span, 1)])
        fields = self._fields_in_video(rough)
        for piece, span in unique:
            if self._free.issuperset(span) and not self._is_out_of_field(piece, span, fields):
                self._pair(piece.words, span, 1)
        return self._unpaired(pieces)

    def _pair_in_place(self, pieces: list[Piece]) -> list[Piece]:
        layout, offers = Layout(self.pairs), []
        for piece in pieces:
            if spans := self._stream.find(piece.key):
                first = piece.words[0].box
                start = first._replace(w=min(first.w, first.h)).centre
                support = layout.on_page(start).support([self._page.words[span[0]].box for span in spans])
                offers += [(share, piece, span) for share, span in zip(support, spans, strict=True)]
        return self._pair_best([offer for offer in offers if offer[0] >= IN_PLACE], pieces, 0.4)

    def _pair_anywhere(self, pieces: list[Piece], sights: Sequence[str]) -> list[Piece]:
        """In other fonts, things wrap and move. But a cell stays in its row, and a value in its field."""
        layout, words = Layout(self.pairs), self._page.words
        fields, rows = self._fields_in_video(layout), self._rows_in_video()
        offers = []
        for piece in pieces:
            spot = layout.on_page(piece.words[0].box.centre).spot
            is_icon = len(piece.key) == 1 and piece.words[0].text.isalpha()  # as a magnifier is read
            for span in self._stream.find(piece.key):
                row = rows.get(self._row_of(words[span[0]]))
                if (
                    words[span[0]].sight in sights
                    and not (is_icon and words[span[0]].box.distance(spot) > PUSHED_PX)
                    and not self._is_out_of_field(piece, span, fields)
                    and (row is None or row.grown(1e4, piece.box.h).overlaps(piece.box))
                ):
                    offers.append((-words[span[0]].box.distance(spot), piece, span))
        return self._pair_best(offers, pieces, 0.1)

    def _pair_best(
        self, offers: list[tuple[float, Piece, tuple[int, ...]]], pieces: list[Piece], weight: float
    ) -> list[Piece]:
        done = set()
        for _, piece, span in sorted(offers, key=lambda offer: -offer[0]):
            if id(piece) not in done and self._free.issuperset(span):
                done.add(id(piece))
                self._pair(piece.words, span, weight)
        return [piece for piece in pieces if id(piece) not in done]

    def _pair_roughly(self, pieces: list[Piece]) -> list[Piece]:
        """Gives back the words that have no counterpart. OCR joins texts that only stand side by side."""
        layout, left = Layout(self.pairs), list[Piece]()
        offers = [(self._counterpart(piece, layout), piece) for piece in pieces]
        for (_, span), piece in sorted(offers, key=lambda offer: -offer[0][0]):
            if not all(at in self._free or self._page.words[at].is_cut for at in span):
                _, span = self._counterpart(piece, layout)
            left += self._settle(piece, span) if span else [piece]
        return left

    def _counterpart(self, piece: Piece, layout: Layout) -> tuple[float, tuple[int, ...]]:
        words, place = self._page.words, layout.box_on_page(piece.box)
        band = place.grown(place.h / 2, -place.h / 3)
        there = [at for at in self._stream.places if words[at].box.overlaps(band)]
        free = [at for at in there if at in self._free or words[at].is_cut]
        on_top = [at for at in free if words[at].sight != "covered"]
        spans = [tuple(sorted(each, key=lambda at: words[at].box.x)) for each in (on_top, free)]
        offers = [(self._likeness(piece, span) + 5, span) for span in spans]
        if not free:  # other fonts have pushed it along its row
            row = band.grown(PUSHED_PX, 0)
            span = tuple(
                at
                for at in sorted(self._free)
                if words[at].box.overlaps(row) and key_of(words[at].text) in piece.key
            )
            if (likeness := self._likeness(piece, span)) >= ALIKE_PERCENT:
                offers.append((likeness + 5, span))
        if len(piece.key) > TELLING_CHARS and offers[0][0] < 100:
            span = _Stream(self._page, sorted(self._free)).find_like(piece.key)
            if (likeness := self._likeness(piece, span)) >= ALIKE_PERCENT:
                offers.append((likeness, span))
        return max(offers, key=lambda offer: offer[0])

    def _likeness(self, piece: Piece, span: Sequence[int]) -> float:
        return fuzz.ratio(piece.key, joined_key(self._page.words[at].text for at in span))

    def _settle(self, piece: Piece, span: tuple[int, ...]) -> Iterator[Piece]:
        parts = list(_segments(piece.words, span, self._page.words))
        shared = joined_key(word.text for seen, _, is_same in parts if is_same for word in seen)
        sentences = {(piece.line, self._page.words[at].passage) for at in span}
        has_context = len(shared) >= CONTEXT_SHARE * len(piece.key) or bool(sentences & self._begun)
        if has_context:
            self._begun |= {each for each in sentences if each[1] is not None}
        done = 0
        for number, (seen, shown, is_same) in enumerate(parts):
            is_outer = number in (0, len(parts) - 1)
            at = piece.line.words.index(piece.words[min(done, len(piece.words) - 1)])
            mismatch, done = Mismatch(piece.line, seen, shown, at, has_context), done + len(seen)
            if is_same:
                self._pair(seen, shown, 0.4 if has_context else 0.1)
            elif is_outer and not (seen and shown):
                yield from [Piece(piece.line, seen)] if seen else []
            elif not self._is_misread(mismatch):
                self._free -= set(shown)
                self.mismatches.append(mismatch)
            elif shown:
                self._pair(seen or piece.words, shown, 0.2 * bool(seen))

    def _pair(self, seen: Sequence[Word], span: Sequence[int], weight: float) -> None:
        self._free -= set(span)
        self.pairs += self._pairs_of(seen, span, weight)

    def _pairs_of(self, seen: Sequence[Word], span: Sequence[int], weight: float) -> Iterator[Pair]:
        words = self._page.words
        weight *= min(1, sum(len(key_of(word.text)) for word in seen) / TELLING_CHARS)
        groups = [((word,), (at,)) for word, at in zip(seen, span, strict=False)]
        for some, places in groups if len(seen) == len(span) else [(tuple(seen), tuple(span))]:
            boxes = [words[at].box for at in places]
            in_one_row = all(abs(box.centre.y - boxes[0].centre.y) < boxes[0].h / 2 for box in boxes)
            is_exact = in_one_row and not any(words[at].is_cut for at in places)
            video = Box.around(word.box for word in some)
            yield Pair(video, Box.around(boxes), places, words[places[0]].layer, weight * is_exact)

    def _unpaired(self, pieces: list[Piece]) -> list[Piece]:
        paired = [pair.video for pair in self.pairs]
        return [piece for piece in pieces if not any(box.covers(piece.words[0].box) for box in paired)]

    def _unpaired_runs(self) -> Iterator[tuple[int, ...]]:
        words = self._page.words
        places = enumerate(sorted(at for at in self._free if words[at].sight != "covered"))
        for _, run in groupby(places, lambda each: _run_of(words[each[1]])):
            yield tuple(at for _, at in run)

    def _fields_in_video(self, layout: Layout) -> list[tuple[Box, Box]]:
        fields = [e for e in self._page.elements if e.kind in ("field", "select") and e.sight == "shown"]
        return [(layout.box_in_video(field.box, field.layer), field.box) for field in fields]

    def _is_out_of_field(self, piece: Piece, span: Sequence[int], fields: list[tuple[Box, Box]]) -> bool:
        word = self._page.words[span[0]].box
        return any(
            in_video.covers(piece.box) and not on_page.grown(1e4, word.h).overlaps(word)
            for in_video, on_page in fields
        )

    def _rows_in_video(self) -> dict[int | None, Box]:
        rows: dict[int | None, Box] = {}
        for pair in self.pairs:
            if pair.weight >= 1 and (row := self._row_of(self._page.words[pair.words[0]])) is not None:
                rows[row] = Box.around([pair.video, rows.get(row, pair.video)])
        return rows

    def _row_of(self, word: PageWord) -> int | None:
        row = None if word.passage is None else self._page.passages[word.passage].row
        return row.number if row and row.role == "row" else None


class _Stream:
    """Words of the page, run together in the order of its markup."""

    def __init__(self, page: Snapshot, places: list[int]) -> None:
        keys = [key_of(page.words[at].text) for at in places]
        self.places, self._text = places, "".join(keys)
        self._edges = [0, *accumulate(map(len, keys))]
        self._word_at = {offset: number for number, offset in enumerate(self._edges)}

    def find(self, key: str) -> list[tuple[int, ...]]:
        spans, start = list[tuple[int, ...]](), self._text.find(key)
        while start >= 0 and len(spans) < MOST_TWINS:
            if start in self._word_at and start + len(key) in self._word_at:
                spans.append(tuple(self.places[self._word_at[start] : self._word_at[start + len(key)]]))
            start = self._text.find(key, start + 1)
        return spans

    def find_like(self, key: str) -> tuple[int, ...]:
        found = fuzz.partial_ratio_alignment(key, self._text, score_cutoff=ALIKE_PERCENT)
        if found is None:
            return ()
        words = zip(self.places, pairwise(self._edges), strict=True)
        return tuple(at for at, (start, end) in words if start < found.dest_end and found.dest_start < end)


def _is_part_of_another(piece: Piece, pieces: Sequence[Piece]) -> bool:
    """Then it must not take the page's words from the longer one, as a logo's would from a footer."""
    return any(piece.spaced in other.spaced != piece.spaced for other in pieces)


def _run_of(word: PageWord) -> tuple[int | None, int | None, int]:
    return word.passage, word.field, word.box.y


def _segments(
    seen: Sequence[Word], span: Sequence[int], words: Sequence[PageWord]
) -> Iterator[tuple[tuple[Word, ...], tuple[int, ...], bool]]:
    """Cuts both sides around each stretch of whole words that they share."""
    keys = [key_of(word.text) for word in seen], [key_of(words[at].text) for at in span]
    ours, theirs = ({offset: n for n, offset in enumerate([0, *accumulate(map(len, k))])} for k in keys)
    shared = [(at, there, 1) for at, there in _equal_words(*keys)]
    for block in Levenshtein.opcodes("".join(keys[0]), "".join(keys[1])).as_matching_blocks():
        shift = block.b - block.a
        edges = [at for at in ours if block.a <= at <= block.a + block.size and at + shift in theirs]
        shared += [(ours[a], theirs[a + shift], b - a) for a, b in pairwise(edges)]
    done = 0, 0
    for start, there, _ in sorted(set(shared)):
        if start < done[0] or there < done[1]:
            continue
        end, until = start + 1, there + 1
        while (one := "".join(keys[0][start:end])) != (other := "".join(keys[1][there:until])):
            end, until = (end + 1, until) if len(one) < len(other) else (end, until + 1)
        if (start, there) != done:
            yield tuple(seen[done[0] : start]), tuple(span[done[1] : there]), False
        yield tuple(seen[start:end]), tuple(span[there:until]), True
        done = end, until
    if done != (len(seen), len(span)):
        yield tuple(seen[done[0] :]), tuple(span[done[1] :]), False


def _equal_words(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    for block in Levenshtein.opcodes(ours, theirs).as_matching_blocks():
        yield from ((block.a + step, block.b + step) for step in range(block.size))
