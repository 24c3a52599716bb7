"""Decides whether a person's edit of the draft accounts for a stop."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_autotestai.cases.describe import own_text
from pytest_autotestai.cases.model import Step
from pytest_autotestai.drafting.draft import SAME_MOMENT_S
from pytest_autotestai.rehearsal.judge.differences import Difference
from pytest_autotestai.rehearsal.judge.keys import is_part_of
from pytest_autotestai.rehearsal.mirror import Mirror
from pytest_autotestai.rehearsal.performer import Performer
from pytest_autotestai.rehearsal.script import Script
from pytest_autotestai.rehearsal.search import Search
from pytest_autotestai.rehearsal.stops import MOST_LISTED, Impasse, told


class Overruling:
    def __init__(
        self, mirror: Mirror, performer: Performer, script: Script, search: Search, *, is_assisted: bool
    ) -> None:
        self._mirror, self._performer, self._script, self._search = mirror, performer, script, search
        self._is_assisted = is_assisted

    def lets_pass(self, impasse: Impasse) -> bool:
        """What is let pass is listed for the review."""
        stop = impasse.stop
        if not stop.differences or stop.held:
            return False
        differences = [*stop.differences, *self._mirror.lasting(stop.screen)]
        if self._follow_from_a_departure(differences, impasse):
            why = "it may follow from an edit"
        elif all(map(self._is_a_renamed_target, differences)):
            why = "you gave a step that target"
        elif any(self._vouches(step, differences) for step in self._persons_expectations(impasse)):
            why = "the expectation that you wrote holds"
        else:
            return False
        result_of = self._performer.last if impasse.is_performed else None
        if not self._search.let_pass(stop.screen, stop.differences, result_of):
            return False
        self._script.doubt(f"Let pass, since {why}: {told(differences, MOST_LISTED)}", stop.screen.at)
        return True

    def _follow_from_a_departure(self, differences: Sequence[Difference], impasse: Impasse) -> bool:
        """An error or another message never does. A person who is there is asked about any other words."""
        if not self._search.edits.has_departed or any(each.error for each in differences):
            return False
        replaced = self._script.substitutes.replaced
        if any(is_part_of(old, each.seen) for each in differences if not each.shown for old in replaced):
            return False  # the app has lost the value
        worded = [each for each in differences if not self._is_of_data(each)]
        has_had_its_effect = impasse.is_performed and impasse.stop.is_close
        is_said = any(each.passage and each.passage.message for each in worded)
        return not worded or (has_had_its_effect and not is_said and not self._is_assisted)

    def _is_of_data(self, each: Difference) -> bool:
        """A number, or a row that an earlier run with a unique value has left."""
        is_row = self._script.substitutes.uniques and each.passage and each.passage.row and not each.seen
        return bool(is_row) or each.is_recount

    def _is_a_renamed_target(self, each: Difference) -> bool:
        """Whether it is the video's name for a coming step's target, or the one that was written."""
        written = [step for step in self._script.coming if not (step.is_guess or step.is_expectation)]
        return any(
            (not each.seen or is_part_of(each.seen, cue.name))
            and (not each.shown or is_part_of(each.shown, own_text(step.target)))
            for step in written
            for cue in self._mirror.video.reading.actions
            if step.target and step.at is not None and abs(cue.at - step.at) <= SAME_MOMENT_S
        )

    def _persons_expectations(self, impasse: Impasse) -> list[Step]:
        """Those that stand right after the step that stopped, or at the end."""
        script = self._script
        if impasse.place == "end":
            return [step for step in script.closing_expectations if step in script.settled]
        return (
            list(filter(script.is_a_persons, script.following_expectations)) if impasse.is_performed else []
        )

    def _vouches(self, expectation: Step, differences: Sequence[Difference]) -> bool:
        """For an error only if it names that."""
        text = own_text(expectation.target) if expectation.target else ""
        names_them = all(text and text in each.error for each in differences if each.error)
        return expectation.checks_a_result and names_them and self._mirror.stage.holds(expectation)
