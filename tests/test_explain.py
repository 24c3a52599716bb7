import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import cv2
from drawn import BUTTON, FPS, NAME, Take

from pytest_autotestai.cli import main
from pytest_autotestai.geometry import Box
from pytest_autotestai.reporting import explain

RECORDING = Path(__file__).parents[1] / "recordings" / "sign-in.mp4"


def test_the_page_shows_each_step_with_its_evidence(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RECORDING, "a&lt;b.mp4")
    assert main(["explain", "a&lt;b.mp4", "--output", "page.html"]) == 0

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert page.locator("h1").inner_text() == "How a&lt;b.mp4 was read"
    steps = [heading.split(" at ")[0] for heading in page.locator("h3").all_inner_texts()]
    assert steps == [
        "2. click “Sign in”",
        "3. fill “Email” with “demo@example.com”",
        "4. fill “Password” with a masked value",
        "5. click “Continue”",
    ]
    last = page.get_by_role("article").filter(has_text="5. click")
    assert last.locator("polyline.track").get_attribute("points").strip()
    assert last.locator("rect.changed").count() > 0
    assert "Welcome back, Sam." in last.locator("code").all_inner_texts()
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_a_long_video_without_a_pointer(tmp_path, monkeypatch, page):
    take = Take(shows_pointer=False)
    take.fill(NAME, "Robin")
    take.answer("Saved the name")
    take.move(*BUTTON.centre)
    take.answer("Nothing was entered in this form")
    film = cv2.VideoWriter(str(tmp_path / "a.mkv"), cv2.VideoWriter_fourcc(*"FFV1"), FPS, (640, 480), False)
    for frame in take.frames:
        film.write(frame)
    film.release()

    def as_if_it_went_on(*arguments, study_video=explain.study_video):
        study = study_video(*arguments)
        return replace(study, reading=replace(study.reading, duration=1800))

    monkeypatch.setattr(explain, "study_video", as_if_it_went_on)
    monkeypatch.chdir(tmp_path)
    assert main(["explain", "a.mkv", "--output", "page.html"]) == 0
    page.set_viewport_size({"width": 500, "height": 700})
    page.goto((tmp_path / "page.html").as_uri())
    evidence = page.locator("dt:text-is('Evidence') + dd").all_inner_texts()
    assert any("after the typing" in each for each in evidence)
    assert [each for each in evidence if "pointer" in each] == []
    assert page.get_by_text("Pointer rests").count() == 0
    markers = [Box(*map(round, each.bounding_box().values())) for each in page.locator(".lane a").all()]
    assert len(markers) >= 3 and not any(one.overlaps(other) for one, other in combinations(markers, 2))
    assert max(each.x for each in markers) - min(each.x for each in markers) > markers[0].w
    assert page.evaluate("document.documentElement.scrollWidth") <= 500


def test_a_file_that_is_no_video_is_named(tmp_path, capsys):
    (tmp_path / "empty.mp4").touch()
    assert main(["explain", str(tmp_path / "empty.mp4")]) == 1
    assert main(["explain", str(tmp_path / "absent.mp4")]) == 1
    empty, absent = capsys.readouterr().err.splitlines()
    assert "empty.mp4 is empty" in empty
    assert "absent.mp4: there is no such file" in absent


def test_the_video_is_never_overwritten(tmp_path):
    video = Path(shutil.copy(RECORDING, tmp_path))
    assert main(["explain", str(video), "--output", str(video)]) == 1
    assert video.read_bytes() == RECORDING.read_bytes()


def test_another_file_is_replaced_only_by_force(tmp_path, capsys):
    (tmp_path / "flow.mp4").touch()
    sidecar = tmp_path / "approved.yaml"
    sidecar.write_text("status: approved")
    arguments = ["explain", str(tmp_path / "flow.mp4"), "--output", str(sidecar)]
    assert main(arguments) == main([*arguments, "--force"]) == 1
    refused, forced = capsys.readouterr().err.splitlines()
    assert "add --force" in refused
    assert "flow.mp4 is empty" in forced
    assert sidecar.read_text() == "status: approved"
