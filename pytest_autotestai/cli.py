"""The `autotestai` command. It only parses and delegates."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pytest_autotestai.errors import AutotestaiError
from pytest_autotestai.settings import OCR_ENGINES, Ocr


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    from pytest_autotestai.explain.page import write_explanation

    output = options.output or Path(f"{options.video.stem}.explained.html")
    try:
        ocr = Ocr(options.ocr, tuple(options.language or Ocr.languages))
        write_explanation(options.video, output, ocr, options.cache_dir / "d" / "autotestai")
    except AutotestaiError as error:
        print(f"autotestai: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"autotestai: {error.filename}: {error.strerror}", file=sys.stderr)
        return 1
    print(f"Wrote {output}. Open it in a browser.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="autotestai", description="Tools for recorded tests.")
    parser.add_argument("--version", action="version", version=version("pytest-autotestai"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    summary = "write a page that shows how a video is read"
    explain = commands.add_parser("explain", help=summary, description=f"{summary.capitalize()}.")
    explain.add_argument("video", type=Path, metavar="VIDEO")
    explain.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: NAME.explained.html")
    explain.add_argument("--ocr", choices=OCR_ENGINES, default=Ocr.engine, help="default: %(default)s")
    explain.add_argument("--language", action="append", metavar="CODE", help="one of Tesseract's; repeatable")
    explain.add_argument(
        "--cache-dir",
        type=Path,
        default=Path(".pytest_cache"),
        metavar="DIR",
        help="pytest's; default: %(default)s",
    )
    return parser
