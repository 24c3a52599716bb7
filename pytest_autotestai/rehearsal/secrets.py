"""The secrets that a rehearsal knows of: those that are set, and passwords that the video shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pytest_autotestai.cases.describe import describe, own_text
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.drafting.draft import UNKNOWN_RESULT
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.replay.player import Player
from pytest_autotestai.secrecy.labels import asks_for_a_password
from pytest_autotestai.secrecy.misreadings import blanked_as_read, is_same_text, read_spans, variable_in
from pytest_autotestai.secrecy.spellings import is_telling, spelt_spans
from pytest_autotestai.secrecy.variables import known_secrets


class Secrets:
    def __init__(self, player: Player, cached: CachedReading) -> None:
        """Takes those that are set out of the reading."""
        self._player, self._cached = player, cached
        self._misjudged: dict[str, str] = {}  # by their variable: passwords that the reader took for values
        cached.conceal(self.known)

    @property
    def known(self) -> dict[str, str]:
        return known_secrets(self._player.secret_steps)

    @property
    def texts(self) -> list[str]:
        return [*self.known.values(), *self._cached.secrets]

    def learn(self, variable: str, read: str) -> None:
        """The page has shown that this text of the video was typed into a password field."""
        if any(map(str.isalnum, read)) and not asks_for_a_password(read):  # no dots, and no placeholder
            self._misjudged[variable] = read
            self._cached.conceal({variable: read})

    def blanked_as_spelt(self, text: str) -> str:
        return self._player.without_secrets(text)

    def blanked(self, text: str) -> str:
        """For a text that may quote the video as well as the page."""
        return blanked_as_read(self.blanked_as_spelt(text), self.texts)

    def variable_for(self, *readings: str | None) -> str | None:
        """That of the secret which a typed text is."""
        known = self.known.items()
        return next(
            (name for read in readings for name, text in known if is_same_text(read or "", text)), None
        )

    def variable_within(self, text: str) -> str | None:
        telling = (each for each in self.known.items() if is_telling(each[1]))
        return next((name for name, secret in telling if spelt_spans(text, [secret])), None)

    def cleared(self, unreached: Iterable[Step]) -> Iterator[Step]:
        """Guesses were written before the secrets were known."""
        for step in unreached:
            yield self._cleared(step).as_guess() if step.is_guess else step

    def _cleared(self, guess: Step) -> Step:
        typed = guess.value if guess.verb in ("fill", "type") else None
        if typed and (variable := variable_in(typed, self.known) or variable_in(typed, self._misjudged)):
            return replace(guess, value=None, secret=variable)
        if guess.is_expectation:
            said = own_text(guess.target) if guess.target else describe(guess)
            return UNKNOWN_RESULT if read_spans(said, self.texts) else guess
        if guess.target and guess.target.plain and read_spans(guess.target.plain, self.texts):
            return replace(guess, target=Target(plain=self.blanked(guess.target.plain)))
        return guess
