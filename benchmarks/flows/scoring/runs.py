"""What is asked of one pytest run, and what is seen of it."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel

from benchmarks.flows.model import Outcome, Step

JOB_VARIABLE = "AUTOTESTAI_BENCHMARK_JOB"


class Answer(BaseModel):
    """What the server says to a write."""

    endpoint: str
    status: int
    headers: dict[str, str] = {}
    body: str = ""


class Fault(BaseModel):
    in_page: dict[str, Any] = {}  # for faults.js
    answer: Answer | None = None  # given in the server's place, which never hears of the write
    after: int = 0  # writes to the same endpoint that pass first


class TimedStep(Step, frozen=True):
    at: float  # seconds into the video


class Lesson(BaseModel):
    """One moment of a video without a pointer."""

    at: float
    step: str  # the true one, if it is a click
    names: list[str]  # of the controls that have a sign
    signs: list[dict[str, float]]
    right: list[int]  # which of them are the step's target


class Job(BaseModel):
    app: str
    origin: str
    is_signed_in: bool
    viewport: tuple[int, int]
    fault: Fault
    report: str  # the file for what is seen
    true_steps: list[TimedStep] = []  # for a stand-in, in an assisted run
    taught_steps: list[TimedStep] = []  # for a teacher


class Seen(BaseModel):
    verdict: Literal["passed", "failed", "xpassed", "xfailed", "no result"] = "no result"
    message: str = "pytest gave no result"
    outcome: Outcome | None = None
    gestures: int = 0
    answers: list[Answer] = []
    questions: int = 0
    answers_given: list[str] = []  # by the stand-in: each button and gesture
    lessons: list[Lesson] = []
    met_the_fault: bool = False
