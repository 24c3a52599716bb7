"""The secrets that a rehearsal knows of: those that are set, and passwords that the video shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pytest_autotestai.cases.describe import describe, own_text
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.drafting.draft import UNKNOWN_RESULT
from pytest_autotestai.reading.cached import CachedReading
from pytest_autotestai.rehearsal.stops import Stop
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.replay.player import Player
from pytest_autotestai.secrecy.labels import may_be_a_password
from pytest_autotestai.secrecy.misreadings import blanked_as_read, is_same_text, read_spans, variable_in
from pytest_autotestai.secrecy.spellings import gives_away, is_telling
from pytest_autotestai.secrecy.variables import known_secrets

_ADVICE = {
    "goto": "Add a step that gets to that page in another way",
    **dict.fromkeys(
        ("fill", "type"), "Put the whole text into a variable, and name that as the step's `secret`"
    ),
}


class Secrets:
    def __init__(self, player: Player, cached: CachedReading, steps: Sequence[Step]) -> None:
        """Takes those that are set out of the reading."""
        self._player, self._cached = player, cached
        self._misjudged: dict[str, str] = {}  # by their variable: passwords that the reader took for values
        self._persons_values = {step.value for step in steps if not step.is_guess}
        cached.conceal(self.known)

    @property
    def known(self) -> dict[str, str]:
        return known_secrets(self._player.secret_steps)

    @property
    def texts(self) -> list[str]:
        return [*self.known.values(), *self._cached.secrets]

    def learn(self, variable: str, read: str) -> None:
        """The page has shown that this text of the video was typed into a password field."""
        if may_be_a_password(read):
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

    def public_title(self, title: str) -> str:
        """One that the vision model has added to may still quote what was typed."""
        return blanked_as_read(title, filter(is_telling, self.texts))

    def are_in(self, step: Step) -> bool:
        return self._variable_in(step) is not None

    def require_none_in(self, step: Step, screen: Screen) -> None:
        if variable := self._variable_in(step):
            why = f"this step holds the secret {variable}, which no sidecar may hold"
            raise Stop(why, screen, _ADVICE.get(step.verb, ""))

    def _variable_in(self, step: Step) -> str | None:
        if step.verb == "goto":  # its address may be read from the video
            return variable_in(step.argument or "", self.known)
        value = None if step.value in self._persons_values else step.value
        said = describe(replace(step, secret=None, value=value))
        return next((name for name, secret in self.known.items() if gives_away(said, [secret])), None)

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
