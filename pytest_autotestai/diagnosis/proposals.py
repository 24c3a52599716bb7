"""Proposed repairs, and questions about changed expectations, in a file that CI can keep."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.format.rendering import step_data, to_yaml
from pytest_autotestai.cases.format.step_parsing import parse_step
from pytest_autotestai.cases.model import Case, Clues, Step
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.errors import AutotestaiError, Refused
from pytest_autotestai.files import write_whole

FORMAT = 1


@dataclass(frozen=True)
class Proposal:
    sidecar: str  # from the project's root
    case: str
    index: int
    old: str  # the step, in YAML
    new: str
    why: str
    is_question: bool = False  # about an expectation: only a person can say whether the app is right
    picture: str = ""  # of the page, as a JPEG in base64
    box: Sequence[float] = ()  # of the new target, in shares of the picture
    clues: dict[str, str | None] = field(default_factory=dict)
    made: float = 0.0  # seconds since the epoch

    @property
    def steps(self) -> tuple[Step, Step]:
        return parse_step(self.old), parse_step(self.new)


@dataclass(frozen=True)
class Decision:
    """The same change, wherever it is needed."""

    proposals: tuple[Proposal, ...]

    @property
    def first(self) -> Proposal:
        return self.proposals[0]

    @property
    def lines(self) -> tuple[str, str]:
        old, new = (step if self.first.is_question else _bare(step) for step in self.first.steps)
        return describe(old), describe(new)


def as_yaml(step: Step) -> str:
    return to_yaml(step_data(step))


def save_proposals(file: Path, proposals: Iterable[Proposal]) -> None:
    if listed := [asdict(proposal) for proposal in proposals]:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, json.dumps({"format": FORMAT, "proposals": listed}, indent=1).encode())
    else:
        file.unlink(missing_ok=True)


def load_proposals(file: Path) -> list[Proposal]:
    try:
        data = json.loads(file.read_bytes())
        if data["format"] != FORMAT:
            raise Refused(f"{file.name} is from another version of pytest-autotestai. Make it again.")
        return [Proposal(**each) for each in data["proposals"]]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, KeyError, TypeError):
        raise Refused(f"{file.name} holds no proposals. Make it again: pytest --autotestai-repair") from None


def drop_proposals(file: Path, sidecar: str, case_id: str) -> None:
    """For a case that has passed as it is written. The app no longer has what they propose."""
    proposals = load_proposals(file)
    kept = [each for each in proposals if (each.sidecar, each.case) != (sidecar, case_id)]
    if len(kept) < len(proposals):
        save_proposals(file, kept)


def open_decisions(
    file: Path, root: Path, is_stale: Callable[[Proposal], bool] = lambda _: False
) -> list[Decision]:
    """Leaves out what has been applied, and steps that were edited since."""
    groups: dict[tuple[str, str], dict[tuple[str, str, int], Proposal]] = defaultdict(dict)
    for proposal in load_proposals(file):
        if _is_open(proposal, root) and not is_stale(proposal):
            place = proposal.sidecar, proposal.case, proposal.index
            groups[Decision((proposal,)).lines][place] = proposal
    decisions = (Decision(tuple(group.values())) for group in groups.values())
    return sorted(decisions, key=lambda decision: (decision.first.is_question, decision.lines))


def apply(decision: Decision, root: Path) -> None:
    for proposal in decision.proposals:

        def mended(case: Case, proposal: Proposal = proposal) -> Case:
            index = _index_in(case, proposal)
            if index is None:
                raise Refused(f"{proposal.sidecar}: `{case.id}` was edited just now, and is left as it is.")
            step, clues = proposal.steps[1], {key: proposal.clues.get(key) for key in asdict(Clues())}
            case = case.with_clues(step, Clues(**clues)) if proposal.clues else case
            return replace(case, steps=(*case.steps[:index], step, *case.steps[index + 1 :]))

        Sidecar(root / proposal.sidecar, proposal.sidecar).update_case(proposal.case, mended)


def dismiss(decision: Decision, file: Path) -> None:
    save_proposals(file, (each for each in load_proposals(file) if Decision((each,)).lines != decision.lines))


def _is_open(proposal: Proposal, root: Path) -> bool:
    path = (root / proposal.sidecar).resolve()
    try:
        # The file may come from elsewhere, and reaches no further than the project.
        cases = Sidecar(path, proposal.sidecar).load() if path.is_relative_to(root.resolve()) else ()
        return any(case.id == proposal.case and _index_in(case, proposal) is not None for case in cases)
    except AutotestaiError:
        return False


def _index_in(case: Case, proposal: Proposal) -> int | None:
    old, _ = proposal.steps
    places = [index for index, step in enumerate(case.steps) if step == old]
    return proposal.index if proposal.index in places else places[0] if len(places) == 1 else None


def _bare(step: Step) -> Step:
    """A field that is renamed is one decision, whatever is typed into it."""
    return Step(step.verb, step.target)
