"""Times the stages of a reading from outside, so that the reader holds no code for it."""

from __future__ import annotations

import inspect
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from pytest_autotestai.reading import cache, reader
from pytest_autotestai.reading.ocr import rapid
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.settings import Ocr


def time_stages(choice: Ocr) -> dict[str, float]:
    """Seconds by stage, filled in as a video is read. A stage's time leaves out the stages that it calls.

    Each module that `reader` calls is a stage.
    """
    seconds: dict[str, float] = defaultdict(float)
    thread = threading.local()

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            outer_s, thread.inner_s = getattr(thread, "inner_s", 0.0), 0.0
            start = time.perf_counter()
            try:
                return function(*arguments, **options)
            finally:
                taken_s = time.perf_counter() - start
                seconds[stage] += taken_s - thread.inner_s
                thread.inner_s = outer_s + taken_s

        return call

    def wrap(owner: object, name: str, stage: str) -> None:
        setattr(owner, name, timed(stage, getattr(owner, name)))

    for name, function in inspect.getmembers(reader, inspect.isfunction):
        package, _, module = function.__module__.rpartition(".")
        if package.startswith(str(reader.__package__)) and not inspect.isgeneratorfunction(function):
            wrap(reader, name, module)
    wrap(FrameStore, "of", "decoding and tiling")
    wrap(cache, "open_reading", "cache")
    wrap(cache, "study_video", "reader")
    wrap(rapid, "load_network", "OCR: loading")
    wrap(engine_for(choice), "find_lines", "OCR: finding")
    wrap(engine_for(choice), "read_line", "OCR: reading")
    return seconds
