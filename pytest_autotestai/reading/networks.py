"""Loads a neural network for the CPU."""

from __future__ import annotations

import os
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import numpy as np

# A weight below this changes no sum. But it gives subnormal numbers, which a CPU is very slow with.
NEGLIGIBLE = 1e-20
GRAPH, INITIALIZER, DATA_TYPE, RAW_DATA = 7, 5, 2, 9  # the numbers of these fields in onnx.proto
FLOAT = b"\x01"


def load_network(package: str, path: str) -> Any:
    # Read as the library loads, and the only switch that stops its device id and its uploads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()  # Windows' own event log
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # The pictures are too small to share among threads. Cores are filled with other pictures and videos.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    model = without_negligible_weights((files(package) / path).read_bytes())
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def without_negligible_weights(model: bytes) -> bytes:
    """ONNX Runtime's own switch for this holds for one thread alone, and for all else in it."""
    edited = bytearray(model)
    graph = dict(_fields(memoryview(edited)))[GRAPH]
    for tensor in (dict(_fields(content)) for number, content in _fields(graph) if number == INITIALIZER):
        if tensor[DATA_TYPE] == FLOAT and len(tensor.get(RAW_DATA, b"")) > 4:  # one alone may be an epsilon
            weights = np.frombuffer(tensor[RAW_DATA], "<f4")
            weights[np.abs(weights) < NEGLIGIBLE] = 0
    return bytes(edited)


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """Of a protocol buffer, as views that can be written to. The `onnx` package is large."""
    end = 0
    while end < len(message):
        key, start = _varint(message, end)
        number, wire_type = divmod(key, 8)
        if wire_type == 2:
            length, start = _varint(message, start)
            end = start + length
        else:
            end = _varint(message, start)[1] if wire_type == 0 else start + (8 if wire_type == 1 else 4)
        yield number, message[start:end]


def _varint(message: memoryview, start: int) -> tuple[int, int]:
    """Its value and its end."""
    value, end = 0, start
    while True:
        value |= (message[end] & 0x7F) << 7 * (end - start)
        end += 1
        if message[end - 1] < 0x80:
            return value, end
