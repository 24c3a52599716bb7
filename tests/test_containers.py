"""A video file that was cut short is told from a whole one."""

import random
import shutil
import subprocess
from pathlib import Path

import pytest

from pytest_autotestai.errors import UnreadableVideo
from pytest_autotestai.reading.video.container import require_whole

RECORDING = Path(__file__).parents[1] / "recordings/sign-in.mp4"
CLUSTER = b"\x1f\x43\xb6\x75"

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")


def streamed(*options):
    return subprocess.check_output(["ffmpeg", "-v", "error", "-i", RECORDING, "-c", "copy", *options, "-"])


def as_a_browser_streams(data):
    """Its clusters have no length either."""
    head, *clusters = data.split(CLUSTER)
    return head + b"".join(CLUSTER + b"\xff" + each[9 - each[0].bit_length() :] for each in clusters)


@pytest.mark.parametrize(
    "make",
    [
        lambda: streamed("-f", "matroska"),
        lambda: as_a_browser_streams(streamed("-f", "matroska")),
        lambda: streamed("-f", "mp4", "-movflags", "empty_moov", "-frag_duration", "2000000"),
        RECORDING.read_bytes,
    ],
    ids=["streamed", "streamed by a browser", "in fragments", "plain"],
)
def test_a_cut_is_found(tmp_path, make):
    data, video = make(), tmp_path / "video"
    video.write_bytes(data)
    require_whole(video)
    for share in (0.55, *(random.Random(seed).uniform(0.1, 0.95) for seed in range(8))):
        video.write_bytes(data[: round(share * len(data))])
        with pytest.raises(UnreadableVideo, match="truncated"):
            require_whole(video)


@pytest.mark.parametrize("appended", [b"Recorded with a free trial\n", b"\0" * 40, b"1234abcd5678"])
def test_what_is_appended_to_a_whole_file_does_no_harm(tmp_path, appended):
    (tmp_path / "video").write_bytes(RECORDING.read_bytes() + appended)
    assert require_whole(tmp_path / "video") is None
