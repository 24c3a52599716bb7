"""One round of scoring: a frozen copy of the product, and the score of each take. It can be resumed."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.apps.recipe import recipes
from benchmarks.apps.serving import PROJECT, cache_folder
from benchmarks.flows.model import Slot
from benchmarks.flows.scoring.trial import STAGES, Score, Trial
from benchmarks.flows.scoring.true_steps import sidecar_of
from pytest_autotestai.files import write_whole

PRODUCT = ("pytest_autotestai", "templates")
SCORING = ("benchmarks/flows/scoring", "benchmarks/flows/watching")


@dataclass(frozen=True)
class Round:
    folder: Path
    has_true_steps: bool
    is_assisted: bool = False

    @classmethod
    def of_the_product(cls, name: str | None, *, has_true_steps: bool, is_assisted: bool = False) -> Round:
        """Without a name, each state of the code has a round of its own."""
        kind = "-true-steps" * has_true_steps + "-assisted" * is_assisted
        folder = cache_folder() / "rounds" / ((name or _digest()) + kind)
        if not (folder / "product").exists():
            # A copy, so that work can go on while the round runs.
            for part in PRODUCT:
                shutil.copytree(PROJECT / part, folder / "copying" / part, dirs_exist_ok=True)
            (folder / "copying").rename(folder / "product")
        return cls(folder, has_true_steps, is_assisted)

    @classmethod
    def named(cls, name: str) -> Round:
        if not (folder := cache_folder() / "rounds" / name).is_dir():
            raise SystemExit(f"There is no round {name} in {folder.parent}.")
        return cls(folder, has_true_steps=False)

    def working_cases(self) -> Iterator[tuple[Slot, Path]]:
        """Their approved sidecars, in the open apps."""
        for file in sorted(self.folder.glob("scores/*.json")):
            app, seed, number = file.stem.rsplit("-", 2)
            sidecar = self.folder / file.stem / "recordings" / "flow.yaml"
            if sidecar.exists() and Score.model_validate_json(file.read_bytes()).checks["works"]:
                yield Slot(recipes()[app], int(seed), int(number)), sidecar

    def score(self, slot: Slot, stage: str) -> Score:
        file, folder = self.folder / "scores" / f"{slot.name}.json", self.folder / slot.name
        score = Score.model_validate_json(file.read_bytes()) if file.exists() else None
        if score and STAGES.index(score.stage) >= STAGES.index(stage):
            return score
        trial = Trial(slot, folder, self.folder / "product")
        if score is None or not folder.exists():
            sidecar = sidecar_of(slot, slot.flow().steps) if self.has_true_steps else None
            score = trial.score(sidecar, is_assisted=self.is_assisted)
        score = trial.deepened(score, stage)
        if slot.recipe.sealed and not self.has_true_steps:
            score.message = ""
            shutil.rmtree(folder)
        elif not all(score.checks.values()):
            trial.explain()
        file.parent.mkdir(exist_ok=True)
        write_whole(file, score.model_dump_json().encode())
        return score


def _digest() -> str:
    files = (
        file
        for part in (*PRODUCT, *SCORING)
        for file in sorted((PROJECT / part).rglob("*.*"))
        if file.suffix != ".pyc"
    )
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]
