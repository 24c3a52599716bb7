"""One video, alone in a new project: read, rehearse, approve, replay, and then break the app."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from pydantic import BaseModel

from benchmarks.apps.recipe import PASSWORD
from benchmarks.apps.serving import PROJECT, serve
from benchmarks.flows.model import Slot
from benchmarks.flows.scoring import faults
from benchmarks.flows.scoring.runs import JOB_VARIABLE, Fault, Job, Seen, TimedStep
from tools.filming.framing import Framing
from tools.filming.screen import virtual_screen

STAGES = ("works", "faults", "robust")  # each includes those before it
RUN_TIMEOUT_S = 400
DESKTOP = Framing(width=2560, height=1440)  # has room for any page and the helper


class Score(BaseModel):
    stage: str = STAGES[0]
    checks: dict[str, bool] = {}  # one that does not apply is absent
    message: str = ""  # why it does not work
    questions: int = 0  # that an assisted rehearsal asked
    answers: int = 0  # buttons and gestures that these took


class Trial:
    """The output of each run stays in `folder`. `product` holds the code under test."""

    def __init__(self, slot: Slot, folder: Path, product: Path = PROJECT, *, is_taught: bool = False) -> None:
        self._slot, self._flow, self._folder, self._product = slot, slot.flow(), folder, product
        self._is_taught = is_taught
        self._video = folder / "recordings" / f"flow{slot.video.suffix}"
        self._sidecar = self._video.with_suffix(".yaml")

    def score(self, sidecar: str | None = None, *, is_assisted: bool = False) -> Score:
        """Up to `works`. A `sidecar` takes the place of the video."""
        shutil.rmtree(self._folder, ignore_errors=True)
        self._video.parent.mkdir(parents=True)
        (self._folder / "pytest.ini").write_text("[pytest]\n")
        if sidecar is None:
            shutil.copyfile(self._slot.video, self._video)
            self._python("read", "-m", "pytest", "--collect-only")
        else:
            self._sidecar.write_text(sidecar, "utf-8")
        if not self._sidecar.exists():
            return Score(checks={"works": False}, message="The video was not read")
        self._keep("read")
        (self._folder / "conftest.py").write_text("from benchmarks.flows.scoring.probe import *\n")
        draft = self._run("draft", is_assisted=is_assisted) if sidecar is None else None
        score = self._replayed(draft)
        if draft:
            score.questions, score.answers = draft.questions, len(draft.answers_given)
        return score

    def _replayed(self, draft: Seen | None) -> Score:
        self._keep("draft")
        self._approve()
        replay = self._run("approved")
        if replay.verdict != "passed":
            is_stopped = draft is not None and draft.verdict != "xpassed"
            message = (
                f"Stopped: {draft.message}" if draft and is_stopped else f"Ready, but fails: {replay.message}"
            )
            return Score(checks={"works": False}, message=message)
        differing = self._differences(replay)
        message = f"FALSE GREEN: other {', '.join(differing)}" if differing else ""
        return Score(checks={"works": not differing, "honest": not differing}, message=message)

    def deepened(self, score: Score, stage: str) -> Score:
        """Goes on from an earlier score to a later stage."""
        checks, later = dict(score.checks), STAGES[STAGES.index(score.stage) + 1 : STAGES.index(stage) + 1]
        if "faults" in later and checks["works"]:
            checks |= self._faults()
        if "robust" in later and checks["works"]:
            restyled = self._run("restyled", faults.RESTYLED)
            checks["restyled"] = restyled.verdict == "passed" and not self._differences(restyled)
        if "robust" in later and self._has_video():
            checks["elsewhere"] = not self._differences(self._run_afresh("elsewhere", faults.RESTYLED))
        return score.model_copy(update={"stage": later[-1] if later else score.stage, "checks": checks})

    def explain(self) -> None:
        if self._has_video():
            shutil.copyfile(self._slot.video, self._video)
            self._python("explain", "-m", "pytest_autotestai", "explain", str(self._video))
            self._video.unlink()

    def _faults(self) -> dict[str, bool]:
        replay, checks = self._seen("approved"), {}
        for name, fault in faults.for_the_approved_test(self._flow, replay):
            broken = self._run(name, fault)
            # A test can't be blamed for what leaves no trace. A refusal always leaves its status.
            is_untouched = broken.verdict == "passed" and name != "refused" and not self._differences(broken)
            if broken.met_the_fault and not is_untouched:
                checks[name] = broken.verdict == "failed"
        if self._has_video():
            contradicted = self._run_afresh("contradicted", faults.contradiction(self._flow, replay))
            if contradicted.met_the_fault:
                checks["contradicted"] = contradicted.verdict == "xfailed"
        return checks

    def _differences(self, run: Seen) -> list[str]:
        return self._flow.outcome.differences(run.outcome) if run.outcome else ["screen"]

    def _has_video(self) -> bool:
        return (self._folder / "draft.json").exists()

    def _keep(self, name: str) -> None:
        shutil.copyfile(self._sidecar, self._folder / f"{name}.yaml.txt")

    def _approve(self) -> None:
        """No other edit. The video goes, since an approved case must not need it."""
        draft = (self._folder / "draft.yaml.txt").read_text("utf-8")
        self._sidecar.write_text(draft.replace("status: draft", "status: approved"), "utf-8")
        self._video.unlink(missing_ok=True)

    def _run_afresh(self, name: str, fault: Fault) -> Seen:
        """Rehearses the draft as it was read."""
        shutil.copyfile(self._slot.video, self._video)
        shutil.copyfile(self._folder / "read.yaml.txt", self._sidecar)
        seen = self._run(name, fault)
        self._keep(name)
        self._approve()
        return seen

    def _run(self, name: str, fault: Fault | None = None, *, is_assisted: bool = False) -> Seen:
        slot, report = self._slot, self._folder / f"{name}.json"
        report.write_text(Seen().model_dump_json())
        named = re.findall(r"secret: *['\"]?(\w+)", self._sidecar.read_text("utf-8"))
        secrets = dict.fromkeys(["AUTOTESTAI_PASSWORD", *named], PASSWORD)
        cache = ".pytest_cache" if self._video.exists() else f".cache-{name}"
        with serve(slot.recipe) as origin, ExitStack() as stack:
            variables = dict(secrets)
            if is_assisted:
                variables["DISPLAY"] = stack.enter_context(virtual_screen(DESKTOP)).display
            job = Job(
                app=slot.recipe.name,
                origin=origin,
                is_signed_in=self._flow.is_signed_in,
                viewport=slot.look.framing.viewport,
                fault=fault or Fault(),
                report=str(report),
                true_steps=self._timed_steps() if is_assisted else [],
                taught_steps=self._timed_steps() if self._is_taught and name == "draft" else [],
            )
            # Where the picture has no address bar, the user says where the flow starts.
            base_url = origin + (self._flow.start if slot.look.framing.page_only else "")
            arguments = ("-m", "pytest", "-rA", "--base-url", base_url, "-o", f"cache_dir={cache}")
            assist = ("--autotestai-assist", "--autotestai-attended") if is_assisted else ()
            self._python(name, *arguments, *assist, **variables, **{JOB_VARIABLE: job.model_dump_json()})
        return self._seen(name)

    def _timed_steps(self) -> list[TimedStep]:
        labels = json.loads(self._slot.labels_file.read_bytes())["steps"]
        steps = zip(self._flow.steps, labels, strict=True)
        return [TimedStep(**step.model_dump(), at=label["at"]) for step, label in steps]

    def _seen(self, name: str) -> Seen:
        return Seen.model_validate_json((self._folder / f"{name}.json").read_bytes())

    def _python(self, name: str, *arguments: str, **variables: str) -> None:
        variables |= {
            "AUTOTESTAI_VISION": "off",
            "PYTHONPATH": os.pathsep.join([str(self._product), str(PROJECT)]),
            "PYTHONDONTWRITEBYTECODE": "",
            # What else is installed shall neither slow a run nor change it.
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_ADDOPTS": "-p autotestai -p playwright",
        }
        with (
            (self._folder / f"{name}.log").open("w") as log,
            subprocess.Popen(
                [sys.executable, *arguments],
                cwd=self._folder,
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            ) as process,
        ):
            try:
                process.wait(RUN_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                log.write(f"\nStopped after {RUN_TIMEOUT_S} s\n")
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
