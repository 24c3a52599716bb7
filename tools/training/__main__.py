"""Trains the model and writes it into the package. Needs `torch` and `onnx`, which nothing else does."""

from __future__ import annotations

from pathlib import Path

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid

from pytest_autotestai.reading.pointer.spotting import KINDS
from tools.training.examples import SIDE, Examples

MODEL = Path(__file__).parents[2] / "pytest_autotestai" / "reading" / "pointer" / "spotter.onnx"
SEED, STEPS, BATCH, WIDTH = 0, 5000, 48, 32
DILATIONS = 1, 2, 4, 2, 2, 1  # enough to see a whole pointer from its tip


def network() -> nn.Sequential:
    def layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    head = nn.Conv2d(WIDTH, 4 * (len(KINDS) + 1), 1)
    head.bias.data.fill_(-4)  # nearly every pixel is no pointer
    middle = [part for dilation in DILATIONS for part in layer(WIDTH, WIDTH, dilation=dilation)]
    return nn.Sequential(
        *layer(2, WIDTH // 2), *layer(WIDTH // 2, WIDTH, stride=2), *middle, head, nn.PixelShuffle(2)
    )


def loss_of(logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    """CenterNet's focal loss for the hotspots, and a plain one for the mask."""
    spots, bumps = logits[:, :-1], truth[:, :-1]
    missed = (1 - spots.sigmoid()) ** 2 * logsigmoid(spots)
    invented = (1 - bumps) ** 4 * spots.sigmoid() ** 2 * logsigmoid(-spots)
    focal = -torch.where(bumps == 1, missed, invented).sum() / len(truth)
    return focal + 12 * binary_cross_entropy_with_logits(logits[:, -1], truth[:, -1])


def main() -> None:
    torch.manual_seed(SEED)
    examples, model = Examples(SEED), network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.008, total_steps=STEPS, pct_start=0.1)
    losses = []
    for step in range(1, STEPS + 1):
        frames, truth = map(torch.from_numpy, examples.batch(BATCH))
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(frames.contiguous(memory_format=torch.channels_last))
        loss = loss_of(logits.float(), truth)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"step {step} of {STEPS}: loss {sum(losses[-250:]) / 250:.3f}", flush=True)
    sides = {2: "height", 3: "width"}
    torch.onnx.export(
        nn.Sequential(model, nn.Sigmoid()).eval(),
        (torch.zeros(1, 2, SIDE, SIDE),),
        MODEL,
        input_names=["frames"],
        output_names=["likelihoods"],
        dynamic_axes={"frames": sides, "likelihoods": sides},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
