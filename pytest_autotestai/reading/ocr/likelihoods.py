"""How likely any given text is for the picture of a line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

FLOOR = 1e-7  # of a letter that the recogniser never considered

Fold = Callable[[str], str]  # letters that fold alike count as one; those that fold to nothing don't count


@dataclass(frozen=True, eq=False)
class Likelihoods:
    """The line is cut into slices from left to right. Each shows one letter of the alphabet, or nothing."""

    alphabet: tuple[str, ...]  # the empty string comes first
    table: NDArray[Any]  # slices by letters
    pitch: float  # pixels for each slice
    floors: NDArray[Any] | None = None  # for each slice, where they differ from FLOOR

    @cached_property
    def letters(self) -> list[tuple[str, float, float]]:
        """The best reading: each letter with its middle in pixels, and its likelihood."""
        found = []
        for index, group in groupby(enumerate(self.table.argmax(axis=1)), lambda each: each[1]):
            rows = [row for row, _ in group]
            if index:
                middle = self.pitch * (rows[0] + rows[-1] + 1) / 2
                found.append((self.alphabet[index], middle, float(self.table[rows, index].max())))
        return found

    @cached_property
    def best(self) -> str:
        return "".join(letter for letter, _, _ in self.letters).strip()

    @property
    def confidence(self) -> float:
        """In the average letter of the best reading."""
        marks = [likelihood for letter, _, likelihood in self.letters if not letter.isspace()]
        return float(np.mean(marks)) if marks else 0.0

    def rivals(self, least: float) -> list[str]:
        """The readings that differ from the best in one slice, if that is at least so likely."""
        path, found = self.table.argmax(axis=1), []
        for row, index in np.argwhere(self.table >= least):
            if index != path[row]:
                other = [*path[:row], index, *path[row + 1 :]]
                found.append("".join(self.alphabet[each] for each, _ in groupby(other)).strip())
        return list(dict.fromkeys(found))

    def doubted(self, start: float, end: float, floor: float) -> Likelihoods:
        """Between these pixels, any letter is at least so likely, as under a pointer. A gap tells nothing."""
        middles = self.pitch * (np.arange(len(self.table)) + 0.5)
        is_hidden, table = (start <= middles) & (middles <= end), self.table.copy()
        if " " in self.alphabet:
            spaces = table[:, self.alphabet.index(" ")]
            surplus = np.where(is_hidden, np.maximum(spaces - floor, 0), 0)
            table[:, 0] += floor * surplus
            spaces -= surplus
        return replace(self, table=table, floors=np.where(is_hidden, floor, self._floors))

    def shortfalls(self, texts: Sequence[str], fold: Fold = str) -> list[float]:
        """By how many nats each text is less likely than the best reading."""
        best, *others = self._logs([self.best, *texts], fold)
        return [max(0.0, float(best - other)) for other in others]

    @property
    def _floors(self) -> NDArray[Any]:
        return np.full(len(self.table), FLOOR) if self.floors is None else self.floors

    def _logs(self, texts: Sequence[str], fold: Fold) -> NDArray[Any]:
        """CTC's forward sum: all the ways in which the slices can spell each text."""
        spelt = [[(part, letter) for letter in text for part in fold(letter)] for text in texts]
        columns = {"": 0}
        for part in (part for text in spelt for part, _ in text):
            columns.setdefault(part, len(columns))
        emitted = np.tile(self._floors[:, None], len(columns))
        for index, letter in enumerate(self.alphabet):
            if (folded := fold(letter)[:1]) in columns:
                emitted[:, columns[folded]] += self.table[:, index]
        states = np.zeros((len(texts), 2 * max(map(len, spelt)) + 1), int)
        may_skip = np.zeros(states.shape, bool)
        for row, text in enumerate(spelt):
            states[row, 1 : 2 * len(text) : 2] = [columns[part] for part, _ in text]
            may_skip[row, 3 : 2 * len(text) : 2] = [text[at] != text[at - 1] for at in range(1, len(text))]
        sums = np.full((len(texts), states.shape[1] + 2), -np.inf)
        sums[:, 2] = 0
        for logs in np.log(emitted):
            reached = np.logaddexp(sums[:, 2:], sums[:, 1:-1])
            sums[:, 2:] = np.logaddexp(reached, np.where(may_skip, sums[:, :-2], -np.inf)) + logs[states]
        rows, ends = np.arange(len(texts)), np.array([2 * len(text) + 2 for text in spelt])
        totals: NDArray[Any] = np.logaddexp(sums[rows, ends], sums[rows, ends - 1])
        return totals
