"""The job that reads an uploaded video, and only then lets it take the place of an older one."""

from __future__ import annotations

import signal
import subprocess
import sys
from pathlib import Path

from pytest_autotestai.errors import AutotestaiError
from pytest_autotestai.files import move_over
from pytest_autotestai.reading.cache import open_reading
from pytest_autotestai.review.adding import discard, takes_beside
from pytest_autotestai.workspace.project import Project
from pytest_autotestai.workspace.videos import identify


def admit(upload: Path, folder: Path) -> int:
    project, video = Project.around([folder]), folder / upload.name
    project.sidecar(video.with_suffix(".yaml")).load()  # refuses a file that is somebody else's
    open_reading(upload, identify(upload).recording.sha256, project.readings, ocr=project.settings.ocr)
    older = takes_beside(video)
    move_over(upload, video)
    for take in older:
        if not take.samefile(video):  # also where capitals don't count in a name
            take.unlink()
    return subprocess.run([sys.executable, "-m", "pytest_autotestai", "read", video], check=False).returncode


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the upload is removed then too
    upload = Path(sys.argv[1])
    try:
        sys.exit(admit(upload, upload.parent.parent))
    except (AutotestaiError, OSError) as error:
        sys.exit(str(error))
    finally:
        discard(upload)
