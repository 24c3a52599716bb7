"""Each gives one message that names the file and the cause, and the other tests still run."""

from __future__ import annotations

import socket
import wave
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np
import pytest

from pytest_autotestai.cases.model import Step, Target

if TYPE_CHECKING:
    from conftest import Project, Site

RECORDING = Path(__file__).parents[1] / "recordings" / "sign-in.mp4"
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 12345\n"
GUESS = Step("expect", Target(plain="Welcome")).as_guess().guess


def case(name: str, status: str, steps: str = "[expect: Welcome]", more: str = "") -> str:
    return f"id: {name}\ntitle: A case\nstatus: {status}\nsteps: {steps}\n{more}"


def assert_no_traceback(result: pytest.RunResult) -> None:
    result.stdout.no_re_match_line(r"Traceback|All traceback|E   |.*pytest_autotestai/\S+\.py")


def test_videos_that_cannot_be_read(project: Project) -> None:
    project.write("test_other.py", "def test_other(): pass")
    project.write("recordings/empty.mp4", b"")
    project.write("recordings/pointer.mp4", LFS_POINTER)
    project.write("recordings/truncated.mp4", RECORDING.read_bytes()[:2000])
    with wave.open(str(project.path / "recordings/voice.mkv"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    still = cv2.VideoWriter(
        str(project.path / "recordings/still.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (640, 480)
    )
    for _ in range(20):
        still.write(np.full((480, 640, 3), 255, np.uint8))
    still.release()

    result = project.run()
    result.assert_outcomes(passed=1, failed=5)
    assert_no_traceback(result)
    result.stdout.fnmatch_lines(
        [
            "*= autotestai =*",
            "*empty.mp4*empty*",
            "*pointer.mp4*LFS*",
            "*still.mp4*no click*",
            "*truncated.mp4*truncated*",
            "*voice.mkv*sound*",
            "5 files can't be used",
        ]
    )
    assert list(project.path.glob("recordings/*.yaml")) == []


def test_sidecars_that_cannot_be_read(project: Project) -> None:
    project.write("test_other.py", "def test_other(): pass")
    project.write("recordings/theirs.mp4", RECORDING.read_bytes())
    files = [
        project.sidecar("recordings/misspelt.yaml", case("a", "approved", "[expcet: Welcome]")),
        project.write("recordings/syntax.yaml", "autotestai: 1\ncases: [\n"),
        project.write("recordings/theirs.yaml", "interactions: []\n"),
        project.write("recordings/wide.yaml", "autotestai: 1\ncases: []\n".encode("utf-16")),
    ]
    before = [file.read_bytes() for file in files]
    messages = [
        "recordings/misspelt.yaml:6: a step has the unknown key `expcet`. Did you mean `expect`?",
        "recordings/syntax.yaml:3: is not valid YAML*",
        "recordings/theirs.yaml: is no sidecar*",
        "recordings/wide.yaml: is not in UTF-8*",
    ]
    result = project.run()
    result.assert_outcomes(passed=1, failed=4)
    result.stdout.fnmatch_lines(messages)
    assert_no_traceback(result)
    project.run("--collect-only").stdout.fnmatch_lines(messages)
    project.run("recordings/misspelt.yaml::a").stdout.fnmatch_lines(messages[:1])
    assert [file.read_bytes() for file in files] == before


def test_an_approved_case_runs_whatever_became_of_its_video(project: Project, site: Site) -> None:
    site.pages["/"] = "<p>Welcome"
    project.write("recordings/pointer.mp4", LFS_POINTER)
    project.write("recordings/emptied.mp4", b"")
    sidecars = [
        project.sidecar(
            f"recordings/{name}.yaml",
            case(name, "approved", more=f"recording: {{file: {name}.mp4, sha256: cd}}"),
        )
        for name in ("pointer", "emptied", "missing")
    ]
    result = project.run("--base-url", site.url)
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["FAILED recordings/emptied.yaml::emptied.mp4*"])
    assert [sidecar.read_text().count("- id:") for sidecar in sidecars] == [1, 1, 1]


def test_cases_that_cannot_run_leave_the_app_alone(project: Project, site: Site) -> None:
    guessed = f"[{{expect: Welcome, guess: '{GUESS}'}}]"
    secret = "[{fill: Password, secret: NO_SUCH_VARIABLE}, expect: Welcome]"
    project.sidecar(
        "recordings/a.yaml",
        case("blind", "approved", "[click: Save]"),
        case("guessed", "approved", guessed),
        case("secret", "approved", secret),
        case("no-video", "draft", guessed, "recording: {file: a.mp4, sha256: cd}"),
        case("secret-draft", "draft", secret),
    )
    result = project.run("--base-url", site.url)
    result.assert_outcomes(failed=3, xfailed=2)
    result.stdout.fnmatch_lines(
        [
            "recordings/a.yaml, case `blind`: It has no expectation*",
            "recordings/a.yaml, case `guessed`: It still holds guesses, in step 1.*status: draft*delete*",
            "recordings/a.yaml, case `secret`: A secret is not set: NO_SUCH_VARIABLE*",
            "recordings/a.yaml, case `no-video`: Rehearsing it needs a.mp4, which is missing*",
            "recordings/a.yaml, case `secret-draft`: A secret is not set*",
        ]
    )
    assert_no_traceback(result)
    assert site.requests == []


@pytest.mark.parametrize(
    ("base_url", "message"),
    [
        ("", "there is no base URL*--base-url"),
        ("127.0.0.1:{port}", "must start with http"),
        ("http://127.0.0.1:{port}", "can't be reached at http://127.0.0.1:*Is it running?"),
    ],
    ids=["missing", "no-scheme", "down"],
)
def test_without_an_app(project: Project, base_url: str, message: str) -> None:
    project.sidecar("recordings/a.yaml", case("one", "approved"), case("two", "draft"))
    with socket.socket() as reserved:  # bound but not listening, so it refuses connections
        reserved.bind(("127.0.0.1", 0))
        result = project.run("--base-url=" + base_url.format(port=reserved.getsockname()[1]))
    result.assert_outcomes(failed=1, xfailed=1)
    result.stdout.fnmatch_lines([f"recordings/a.yaml, case `{name}`: *{message}*" for name in ("one", "two")])
    assert_no_traceback(result)


def test_no_report_shows_a_secret(project: Project, site: Site, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("WORD", "Tr0ub4dor")
    site.pages["/"] = "<input type=password placeholder=Password disabled>"
    steps = "[{fill: Password, secret: WORD}, expect: Welcome]"
    project.sidecar("recordings/a.yaml", case("one", "approved", steps), case("two", "draft", steps))
    result = project.run(
        f"--base-url={site.url}", "-rA", "--showlocals", "--junitxml=out.xml", "-oautotestai_step_timeout=2"
    )
    result.assert_outcomes(failed=1, xfailed=1)
    result.stdout.fnmatch_lines(['*fill "Password" with the secret WORD: it is disabled*'])
    assert "Tr0ub4dor" not in f"{result.stdout}{result.stderr}{(project.path / 'out.xml').read_text()}"


def test_a_timeout_that_is_no_number(project: Project) -> None:
    result = project.run("-o", "autotestai_step_timeout=soon")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["*autotestai_step_timeout must be a number of seconds*"])
