"""Both OCR engines behind their one interface, and the settings that choose them."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from pytest_autotestai.errors import OcrUnavailable
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.ocr import rapid
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.engine import Letter
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.rehearsal.candidates.alphabet import doubt_about_letters
from pytest_autotestai.settings import Ocr, Vision
from pytest_autotestai.workspace.options import read_settings

if TYPE_CHECKING:
    from conftest import Project
    from tests.studio import Studio

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
both_engines = pytest.mark.parametrize("name", ["rapidocr", pytest.param("tesseract", marks=needs_tesseract)])


def screen() -> Picture:
    """A dark header above a light page."""
    image = Image.new("L", (360, 120), 245)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    draw.rectangle((0, 0, 360, 50), fill=40)
    draw.text((20, 15), "Garden shop", fill=255, font=font)
    draw.text((20, 75), "Order 42 was saved", fill=30, font=font)
    return np.asarray(image)


def text_of(letters: list[Letter]) -> str:
    return "".join(letter.text for letter in letters).strip()


@both_engines
def test_finds_and_reads_lines(name: str) -> None:
    picture = screen()
    engine = engine_for(Ocr(name))
    header, message = sorted(engine.find_lines(picture, 0.8), key=lambda box: box.y)
    for stretch in (1, 1.3):
        assert text_of(engine.read_line(picture[header.slices], stretch)) == "Garden shop"
        letters = engine.read_line(picture[message.slices], stretch)
        assert text_of(letters) == "Order 42 was saved"
        places = [letter.x for letter in letters]
        assert places == sorted(places) and 0 <= places[0] < 20 and 0 < message.w - places[-1] < 20
        assert all(0.3 < letter.confidence <= 1 for letter in letters)


@both_engines
def test_finds_nothing_on_a_blank_page(name: str) -> None:
    assert engine_for(Ocr(name)).find_lines(np.full((40, 90), 255, np.uint8), 0.8) == []


@needs_tesseract
def test_a_missing_language() -> None:
    with pytest.raises(
        OcrUnavailable, match=r"lacks the language no_such.*apt install tesseract-ocr-no-such"
    ):
        engine_for(Ocr("tesseract", ("eng", "no_such")))


def test_a_missing_program(project: Project, monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    project.write("recordings/a.mp4", "never opened")
    monkeypatch.setenv("PATH", str(tmp_path))
    result = project.run("--collect-only", "-o", "autotestai_ocr=tesseract")
    result.stdout.fnmatch_lines(["*No working `tesseract` program*apt install tesseract-ocr*"])
    result.stdout.no_fnmatch_line("*Traceback*")


def test_settings(pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch) -> None:
    defaults = read_settings(pytester.parseconfig())
    assert (defaults.ocr, defaults.vision) == (Ocr(), Vision("off"))
    pytester.makeini(
        """
        [pytest]
        autotestai_ocr = Tesseract
        autotestai_tesseract_languages = deu+eng
        autotestai_vision = required
        autotestai_vision_model = gemma3
        autotestai_vision_keyframes = 5
        """
    )
    assert read_settings(pytester.parseconfig()).vision.mode == "off"
    monkeypatch.delenv("AUTOTESTAI_VISION")
    chosen = read_settings(pytester.parseconfig())
    assert (chosen.ocr, chosen.vision) == (Ocr("tesseract", ("deu", "eng")), Vision("required", "gemma3", 5))


@pytest.mark.parametrize(
    "setting", ["ocr=easyocr", "vision=on", "vision_keyframes=1.5", "vision_keyframes=0"]
)
def test_a_wrong_setting(pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch, setting: str) -> None:
    monkeypatch.delenv("AUTOTESTAI_VISION")
    with pytest.raises(pytest.UsageError, match=f"autotestai_{setting.partition('=')[0]} "):
        read_settings(pytester.parseconfig("-o", f"autotestai_{setting}"))


def test_a_release_of_rapidocr_with_other_models(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(rapid, "RECOGNISER", "models/renamed.onnx")
    with pytest.raises(OcrUnavailable, match=r'comes without models/renamed.onnx.*pip install .*"rapidocr>='):
        rapid.RapidOcr()
    assert f'"{rapid.RELEASES}"' in (Path(__file__).parents[1] / "pyproject.toml").read_text()


def test_the_letters_that_rapidocr_lacks() -> None:
    unknown = rapid.RapidOcr().unknown_letters
    assert unknown("Größe, déjà, Łódź, İğne, Příliš, Știință, ő å ø ñ 東京 とうきょう 1ª ☃") == set()
    assert unknown("Nguyễn Việt Да") == set("ễệДа")


def test_a_draft_warns_of_an_app_with_such_letters(studio: Studio) -> None:
    page = """<h1>Đặt hàng</h1><p>Vui lòng kiểm tra địa chỉ của bạn
        <p><button onclick="this.outerHTML = 'The order is placed'">Order</button>"""
    studio.film(page).do("click", "button", name="Order")
    studio.rehearse()
    (reason,) = studio.case.review
    assert "letters that RapidOCR can't read" in reason.why and "tesseract" in reason.why
    studio.page.set_content("<p>Choose a language for all pages: Tiếng Việt")
    assert doubt_about_letters(take_snapshot(studio.page), engine_for(Ocr())) is None
