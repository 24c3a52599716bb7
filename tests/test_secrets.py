"""A password that the video shows in letters, or that the app repeats, is written nowhere."""

import base64
import gzip
import re
from dataclasses import dataclass, replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from drawn import BUTTON, FPS, NAME, SECRET, Take, width_of, write
from fastapi.testclient import TestClient

from conftest import case
from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Recording, Step, Target
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.cli import main
from pytest_autotestai.diagnosis.memory import Marker
from pytest_autotestai.drafting.draft import draft_case
from pytest_autotestai.reading.cache import open_reading
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.text import read_lines
from pytest_autotestai.reading.reader import scene_of, study_scene
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.rehearsal.secrets import Secrets
from pytest_autotestai.review.app import Review
from pytest_autotestai.review.changes import Edit, Editor
from pytest_autotestai.secrecy.spellings import blanked
from pytest_autotestai.settings import Ocr
from pytest_autotestai.workspace.project import Project
from pytest_autotestai.workspace.videos import identify

WORD, VARIABLE = "Kettle-Orange42", "AUTOTESTAI_PASSWORD"
TRACES = re.compile("Kettl|range42", re.IGNORECASE)
SIGN_IN = """<h1>Members only</h1><p><label>Code <input type=password id=word size=30></label>
    <button id=eye onclick="SHOW">Reveal</button><p><label>Note <input id=note size=40></label>
    <p><button id=go onclick="out.innerText = word.value.length > 12 ? 'Welcome back' : 'Too short'">Enter</button><p id=out>"""
MESSAGE = SECRET._replace(y=38, w=360)
IN_PLACE = "word.type = 'text'"
ANEW = "const old = word, anew = old.cloneNode(); anew.type = 'text'; old.replaceWith(anew)"
ENTERED = f"fill {{label: Code}} with the secret {VARIABLE}"


def text_in(jpeg):
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
    return " ".join(line.text for line in read_lines(engine_for(Ocr()), picture, 1))


def pictures_in(page):
    return [base64.b64decode(each) for each in re.findall(r"base64,([\w+/=]+)", page.read_text())]


def files_with(traces, folder):
    def text_of(path):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".map" else path.read_bytes()
        return re.sub(r"base64,[\w+/=]+", "", content.decode("latin-1"))

    files = (path for path in folder.rglob("*") if path.is_file())
    return [
        path.name for path in files if path.suffix not in (".mkv", ".npz") and traces.search(text_of(path))
    ]


def test_a_field_that_was_a_password_field_gets_a_secret(studio, monkeypatch):
    film = studio.film(SIGN_IN.replace("SHOW", ANEW))
    film.do("fill", "#word", "Kettle-", read_as=None)
    film.do("click", "#eye")
    film.do("fill", "#word", WORD)
    film.do("click", "#go")
    monkeypatch.setenv(VARIABLE, "another-since-then")
    steps = studio.rehearse()
    assert steps[-4:] == [
        "click {role: button, name: Reveal}",
        ENTERED,
        "click {role: button, name: Enter}",
        "expect {text: Welcome back}",
    ]
    assert not TRACES.search(repr(studio.case))


def test_with_no_variable_set_the_draft_stops_and_forgets_the_password(studio, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    film = studio.film(SIGN_IN.replace("SHOW", IN_PLACE))
    film.do("click", "#eye")
    film.do("fill", "#word", WORD)
    film.do("click", "#go")
    assert WORD in repr(film.draft())
    message = studio.stop()
    assert f"Set {VARIABLE} to it" in message
    assert studio.record.stopped_at == 2
    assert studio.case.steps[2].secret == VARIABLE and studio.case.steps[2].is_guess
    filmed = text_in((studio.folder / "video.jpg").read_bytes())
    assert "Members only" in filmed
    assert not TRACES.search(f"{message}{studio.case}{filmed}{film.reading}")


def test_a_set_secret_in_an_ordinary_field(studio, monkeypatch):
    monkeypatch.setenv(f"{VARIABLE}_2", WORD)
    film = studio.film(SIGN_IN)
    film.do("fill", "#note", WORD)
    film.do("click", "#go")
    film.do("fill", "#note", f"Mine is {WORD}")
    film.do("click", "#go")
    message = studio.stop()
    assert describe(studio.case.steps[1]) == f"fill {{label: Note}} with the secret {VARIABLE}_2"
    assert f"holds the secret {VARIABLE}_2" in message
    assert not TRACES.search(f"{message}{studio.case}")


def test_a_plain_field_that_is_labelled_as_a_password(studio, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    film = studio.film(SIGN_IN.replace("Code <input type=password", "Password <input"))
    film.do("fill", "#word", WORD)
    film.do("click", "#go")
    message = studio.stop(case=replace(film.draft(), title=f"Shop: Enter “{WORD}”"))
    assert f"Set {VARIABLE} to it" in message
    assert studio.case.title == "Shop: Enter “***”"
    assert not TRACES.search(f"{message}{studio.case}")

    monkeypatch.setenv(VARIABLE, WORD)
    assert studio.rehearse(case=studio.case)[0] == f"fill {{label: Password}} with the secret {VARIABLE}"


def test_a_secret_in_a_name_and_across_the_parts_of_a_path(studio, site, monkeypatch):
    secret = "Kettle/Orange-2024"
    monkeypatch.setenv(VARIABLE, secret)
    site.pages[f"/keys/{secret}"] = ""
    film = studio.film(
        f"""<h1>Your keys</h1><button data-testid=revoke onclick="fetch('/keys/{secret}', {{method: 'POST'}});
        out.innerText = 'It has been revoked'">Revoke {secret}</button> <button>Help</button><p id=out>"""
    )
    film.do("click", "[data-testid]")
    assert studio.rehearse() == ["click {test_id: revoke}", "expect {text: It has been revoked}"]
    assert f"/keys/{secret}" in site.requests
    assert not re.search("Kettle|Orange", repr(studio.case))

    marker = Marker(lambda text: blanked(text, [secret]))
    assert marker.endpoint_of(SimpleNamespace(name=f"POST /u/17/{secret}")) == "POST /u/*/***"


def test_no_kind_of_step_may_hold_a_secret_unless_a_person_wrote_it(monkeypatch):
    monkeypatch.setenv(VARIABLE, WORD)
    monkeypatch.setenv(f"{VARIABLE}_2", "admin")
    own, field = Step("fill", value=f"Mine is {WORD}"), Target(label="Role")
    secrets = Secrets(SimpleNamespace(secret_steps=[]), SimpleNamespace(conceal=id), [own])
    holding = [
        Step("goto", argument="/in?word=KettIe-0range42"),
        Step("select", field, value=f"Key {WORD}"),
        Step("expect", Target(text=WORD)),
        Step("drag", field, to=Target(role="row", frame=Target(title=WORD))),
    ]
    free = [own, Step("goto", argument="/admin/"), Step("select", field, value="admin")]
    assert list(filter(secrets.are_in, [*holding, *free])) == holding


@dataclass
class Revealing(Take):
    """Nothing but its dots tells that the second field is for a password."""

    is_revealed: bool = False
    label: str = "Code"

    def switch(self):
        self.move(SECRET.right + 30, SECRET.y + 14)
        self.is_revealed, self.focus = not self.is_revealed, None
        self.wait(0.6)

    def _draw_field(self, page, box):
        if box == SECRET:
            page[box.y : box.bottom, 90 : box.x - 4] = 250
            write(page, self.label, 100, box.y + 21)
            write(page, "Hide" if self.is_revealed else "Show", box.right + 12, box.y + 21)
        if not (box == SECRET and self.is_revealed):
            return super()._draw_field(page, box)
        cv2.rectangle(page, box, *((0, 2) if box == self.focus else (170, 1)))
        write(page, self.texts[box], box.x + 8, box.y + 21)
        if box == self.focus and (len(self.frames) - self._last_key) // 13 % 2 == 0:
            end = box.x + 9 + width_of(self.texts[box])
            cv2.line(page, (end, box.y + 6), (end, box.y + 26), 0)
        return None


def signing_in(*moves, label="Code", answer=f"Nobody has {WORD} here"):
    take = Revealing(label=label)
    take.fill(NAME, "Robin")
    for move in moves:
        take.fill(SECRET, move) if move else take.switch()
    take.move(*BUTTON.centre)
    take.answer(answer)
    return take


def saved_as_video(take, video):
    film = cv2.VideoWriter(str(video), cv2.VideoWriter_fourcc(*"FFV1"), FPS, (640, 480), False)
    for frame in take.frames:
        film.write(frame)
    film.release()
    return video


@pytest.mark.parametrize(
    ("moves", "label"),
    [(("", WORD), "Password"), (("", WORD, ""), "Code"), ((WORD, ""), "Code"), ((WORD,), "Code")],
    ids=["by its label", "hidden later", "revealed later", "only repeated"],
)
def test_the_video_alone_shows_it_to_be_a_password(moves, label):
    frames = signing_in(*moves, label=label).frames
    film = FrameStore.of((number / FPS, frame) for number, frame in enumerate(frames))
    reading = study_scene(scene_of(engine_for(Ocr()), film)).reading
    draft = draft_case(reading, Recording("a.mkv", "0"), "a")
    assert [step.secret or step.value for step in draft.steps if step.verb == "fill"] == ["Robin", VARIABLE]
    assert not TRACES.search(f"{reading}{draft}")


def test_from_a_password_that_is_revealed_halfway_to_the_report(project, site, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    video = saved_as_video(signing_in("Kettle-", "", "Orange42"), project.write("recordings/a.mkv", b""))
    project.run("--collect-only")
    (draft,) = Sidecar(video.with_suffix(".yaml"), "a").load()
    assert [step.secret or step.value for step in draft.steps if step.verb == "fill"] == [
        "Robin",
        *[VARIABLE] * 2,
    ]

    client = TestClient(Review(Project.around([video]), None, None, []).app())
    place = {"file": "recordings/a.yaml", "id": draft.id}
    lines = client.get("lines", params={**place, "index": len(draft.steps) - 1}).text
    assert "Continue" in lines
    assert not TRACES.search(f"{lines}{client.get('sightings', params=place).text}")
    assert project.command("explain", "recordings/a.mkv").ret == 0
    explained = pictures_in(project.path / "a.explained.html")
    frames = [cv2.imdecode(np.frombuffer(each, np.uint8), cv2.IMREAD_GRAYSCALE) for each in explained]
    rows = [frame[box.slices] for frame in frames if len(frame) == 480 for box in (SECRET, MESSAGE)]
    read = str([engine_for(Ocr()).weigh_line(row, 1).best for row in rows])
    assert "Nobody has" in read and not TRACES.search(read)
    assert project.command("export", "recordings/a.yaml", "--output", "a.md").ret == 0
    assert files_with(TRACES, project.path) == []

    monkeypatch.setenv(VARIABLE, WORD)
    site.pages["/"] = "<input type=password placeholder=Code>"
    recording = f"recording: {{file: a.mkv, sha256: '{draft.recording.sha256}'}}"
    steps = f"[{{fill: Code, secret: {VARIABLE}, at: 1}}, expect: Welcome]"
    project.sidecar("recordings/a.yaml", case("a", steps=steps, more=recording))
    options = ("--autotestai-report=out.html", "-oautotestai_step_timeout=1")
    project.run("--base-url", site.url, *options).assert_outcomes(failed=1)
    filmed = text_in(pictures_in(project.path / "out.html")[0])
    assert "Nobody has" in filmed and not TRACES.search(filmed)
    assert files_with(TRACES, project.path) == []


def test_where_only_the_sidecar_says_that_a_text_is_a_secret(project, monkeypatch):
    """As when a fixture sets the variable, which no command runs."""
    monkeypatch.delenv(VARIABLE, raising=False)
    take = Revealing(is_revealed=True)
    take.fill(SECRET, WORD)
    take.move(*BUTTON.centre)
    take.answer(f"Nobody has {WORD} here")
    video = saved_as_video(take, project.write("recordings/a.mkv", b""))
    recording, readings = identify(video).recording, Project.around([video]).readings
    draft = draft_case(open_reading(video, recording.sha256, readings).reading, recording, "a")
    (typing,) = (step for step in draft.steps if step.verb == "fill")
    assert typing.value == WORD
    steps = (replace(typing, value=None, secret=VARIABLE),)
    Sidecar(video.with_suffix(".yaml"), "a").update(lambda _: (replace(draft, title="A", steps=steps),))

    assert main(["explain", str(video)]) == main(["split", "a", str(typing.at + 1)]) == 0
    cached = open_reading(video, recording.sha256, readings)
    assert any("Nobody has" in line.text for line in cached.lines(cached.reading.last))
    assert files_with(TRACES, project.path) == []


def test_a_reviewer_who_types_a_set_secret_gets_its_variable(project, monkeypatch):
    monkeypatch.setenv(VARIABLE, WORD)
    path = project.sidecar(
        "recordings/a.yaml", case("a", "draft", "[{fill: Code, value: old}, expect: Welcome]")
    )
    (listed,) = Project.around([path]).named("a")
    editor = Editor(Project.around([path]).runs)
    saved = editor.apply(listed, Edit(version=editor.version_of(listed.case), action="value", text=WORD))
    assert saved.said == f"Saved. The step enters the secret {VARIABLE}."
    assert f"secret: {VARIABLE}" in path.read_text() and WORD not in path.read_text()

    path = project.sidecar("recordings/a.yaml", case("a", "draft", "[{fill: Code, value: old}]"))
    (listed,) = Project.around([path]).named("a")
    edit = Edit(version=editor.version_of(listed.case), action="value", enters="secret", text="UNSET")
    assert "Set UNSET in the environment" in editor.apply(listed, edit).said
