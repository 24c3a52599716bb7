"""A network gives the same results without its negligible weights."""

from importlib.resources import files

import numpy as np
import pytest
from drawn import Take

from pytest_autotestai.reading import networks


@pytest.mark.parametrize(("name", "rows"), [("det", slice(64, 288)), ("rec", slice(90, 138))])
def test_negligible_weights_change_no_result(monkeypatch, name, rows):
    path = f"models/PP-OCRv6_{name}_small.onnx"
    model = (files("rapidocr") / path).read_bytes()
    assert networks.without_negligible_weights(model) != model
    take = Take()
    take.wait(0.04)
    picture = np.tile(take.frames[0][rows, :320].astype(np.float32) / 127.5 - 1, (1, 3, 1, 1))
    ours = networks.load_network("rapidocr", path).run(None, {"x": picture})[0]
    monkeypatch.setattr(networks, "without_negligible_weights", bytes)
    theirs = networks.load_network("rapidocr", path).run(None, {"x": picture})[0]
    assert theirs.max() > 0.9
    assert np.allclose(ours, theirs, rtol=1e-6, atol=1e-12)
