"""What a project can set."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

OCR_ENGINES = ("rapidocr", "tesseract")
VISION_MODES = ("auto", "off", "required")
APP_ERROR_MODES = ("report", "fail")
FOLDER_FILE = "_folder.yaml"
REPAIRS_FILE = "autotestai-repairs.json"


@dataclass(frozen=True)
class Ocr:
    engine: str = "rapidocr"
    languages: tuple[str, ...] = ("eng",)  # Tesseract's; RapidOCR has one model for all that it reads


@dataclass(frozen=True)
class Vision:
    mode: str = "auto"
    model: str = "llava:7b"
    keyframes: int = 3  # of each video; on a CPU every one takes many seconds


@dataclass(frozen=True)
class Settings:
    recordings: tuple[Path, ...] = ()  # folders that replace the default rule for what is collected
    step_timeout_s: float = 15.0  # long enough for a development server's first page
    ocr: Ocr = Ocr()
    vision: Vision = Vision()
    repairs_file: Path = Path(REPAIRS_FILE)
    app_errors: str = "report"
    # These are options of one run.
    report: Path | None = None
    assist: bool = False
    repair: bool = False
    propose: bool = False
    read_only: bool = False
    require_approved: bool = False
    recent_first: bool = False
    only: tuple[tuple[Path, str], ...] = ()  # files and ids that pytest's own arguments can't name
