"""The `autotestai` command. It only parses and delegates."""

from __future__ import annotations

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pytest_autotestai.errors import AutotestaiError

_CASE = "a sidecar or its video, FILE::ID, or an id"


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    split = given.index("--") if "--" in given and given[0] == "review" else len(given)
    options = vars(_parser().parse_args(given[:split]))
    if options.pop("command") == "review":
        options["pytest_arguments"] = given[split + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has no emoji
    from pytest_autotestai.commands.terminal import complain

    try:
        return int(pkgutil.resolve_name(f"pytest_autotestai.{options.pop('run')}")(**options))
    except AutotestaiError as error:
        complain(str(error))
    except BrokenPipeError:
        sys.stdout = io.StringIO()  # or Python would try once more to flush it
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="autotestai",
        description="Review, repair and export the tests that pytest makes from screen recordings.",
        epilog="Exit codes: 0 done, 1 refused or failed, 2 wrong usage.",
    )
    parser.add_argument("--version", action="version", version=version("pytest-autotestai"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, run: str, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", epilog=epilog
        )
        added.set_defaults(run=run)
        return added

    def add_paths(to: argparse.ArgumentParser) -> None:
        to.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: the whole project")

    epilog = "Arguments after -- go to pytest when a case is run."
    review = command("review", "review.server:serve", "review cases in a local web app", epilog)
    add_paths(review)
    review.add_argument("--base-url", metavar="URL", help="where the app is, for running cases")
    review.add_argument("--port", type=_port, default=0, help="default: a free one")
    review.add_argument("--no-open", dest="opens", action="store_false", help="only print the address")

    listing = command("list", "commands.cases:list_cases", "list the cases, those that need attention first")
    add_paths(listing)
    listing.add_argument("--json", dest="as_json", action="store_true", help="for programs")

    show = command("show", "commands.cases:show", "show a case's steps, review notes and last result")
    show.add_argument("name", metavar="CASE", help=_CASE)

    for name, status, summary in (
        ("approve", "approved", "make drafts pass or fail like any test"),
        ("reject", "rejected", "have cases skipped"),
    ):
        deciding = command(name, "commands.cases:set_status", summary)
        deciding.add_argument("names", nargs="+", metavar="CASE", help=_CASE)
        deciding.set_defaults(status=status)

    add_paths(command("read", "commands.videos:read", "draft cases from new videos, without the app"))

    explain = command("explain", "commands.videos:explain", "write a page that shows how a video is read")
    explain.add_argument("video", type=Path, metavar="VIDEO")
    explain.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: NAME.explained.html")
    explain.add_argument("--force", action="store_true", help="replace a file that is no such page")

    splitting = command("split", "commands.videos:split", "split the draft of a long recording into cases")
    splitting.add_argument("name", metavar="CASE", help=_CASE)
    splitting.add_argument("times", nargs="+", type=_seconds, metavar="TIME", help="such as 42.5 or 1:10")

    export = command("export", "commands.exporting:export", "write cases as Playwright code or as Markdown")
    export.add_argument("name", metavar="SIDECAR", help=_CASE)
    export.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .py or .md file")
    export.add_argument("--templates", type=Path, metavar="DIR", help="with test.py.jinja or case.md.jinja")
    export.add_argument("--force", action="store_true", help="replace a file that is no export")

    repair = command(
        "repair", "commands.repairs:repair", "decide on what pytest --autotestai-repair proposed"
    )
    repair.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: autotestai-repairs.json")
    repair.add_argument("-y", "--yes", dest="accepts_all", action="store_true", help="apply every repair")

    command("schema", "commands.cases:schema", "print the JSON Schema of sidecars, for editors")
    return parser


def _seconds(text: str) -> float:
    minutes, _, seconds = text.rpartition(":")
    try:
        if 0 < (total := 60 * int(minutes or 0) + float(seconds)) < float("inf"):
            return total
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is no time such as 42.5 or 1:10")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 1 << 16):
        raise argparse.ArgumentTypeError(f"{text} is no port")
    return int(text)
