"""Loads a neural network for the CPU."""

from __future__ import annotations

import os
from importlib.resources import files
from typing import Any


def load_network(package: str, path: str) -> Any:
    # Read as the library loads, and the only switch that stops its device id and its uploads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()  # Windows' own event log
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # The pictures are too small to share among threads. Cores are filled with other pictures and videos.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(str(files(package) / path), options, ["CPUExecutionProvider"])
