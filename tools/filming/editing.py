"""Turns lossless footage into the file that a recorder, or a chat program after it, would leave."""

import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from tools.filming.camera import FFMPEG
from tools.filming.framing import CODECS, Framing
from tools.filming.hands import Area, Input

RING_RADIUS_DIP = 22
RING_COLOUR = (255, 190, 0)
RING_S = 0.35


def compress(footage: Path, video: Path, framing: Framing, crop: Area, inputs: Sequence[Input]) -> None:
    """The times of `inputs` count from the first frame."""
    codec = CODECS[framing.codec]
    width, height = (2 * round(side * framing.shrink / 2) for side in (crop.width, crop.height))
    presses = [each for each in inputs if each.kind == "press" and framing.click_rings]
    filters = [f"fps={framing.frames_per_s}", *_rings(footage.with_name("ring.png"), framing, presses)]
    filters += [
        f"crop={int(crop.width)}:{int(crop.height)}:{int(crop.x)}:{int(crop.y)}",
        f"scale={width}:{height}",
    ]
    if framing.blur_px:
        filters += ["format=yuv420p", f"gblur={framing.blur_px}:planes=1"]
    video.parent.mkdir(parents=True, exist_ok=True)
    graph = ",".join([*filters, codec.filters])
    command = [*FFMPEG, "-i", footage.name, "-vf", graph, *codec.options.split(), str(video.resolve())]
    subprocess.run(["nice", *command], cwd=footage.parent, check=True)


def _rings(picture: Path, framing: Framing, presses: Sequence[Input]) -> Iterator[str]:
    radius = round(RING_RADIUS_DIP * framing.scale)
    ring = Image.new("RGBA", (2 * radius + 1,) * 2)
    ImageDraw.Draw(ring).ellipse((0, 0, 2 * radius, 2 * radius), (*RING_COLOUR, 60), (*RING_COLOUR, 220), 3)
    ring.save(picture)
    for number, press in enumerate(presses):
        where = f"{round(press.x) - radius}:{round(press.y) - radius}"
        when = f"enable='between(t,{press.at:.3f},{press.at + RING_S:.3f})'"
        yield f"null[v{number}];movie={picture.name}[r{number}];[v{number}][r{number}]overlay={where}:{when}"
