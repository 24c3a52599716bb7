"""The manual's examples work."""

import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from conftest import case
from pytest_autotestai.cases.format.documents import read_document
from pytest_autotestai.cases.format.nodes import as_list
from pytest_autotestai.cases.format.parsing import parse_cases, parse_folder
from pytest_autotestai.cases.format.step_parsing import as_step
from pytest_autotestai.cases.verbs import FAKES, STEP_OPTIONS
from pytest_autotestai.cli import _parser

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
MANUAL = "\n".join(PAGES.values())


def blocks(language, text=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_sidecars_pass_in_the_demo_shop(project):
    text = PAGES[ROOT / "README.md"] + PAGES[ROOT / "docs/state-and-data.md"]
    for number, block in enumerate(block for block in blocks("yaml", text) if "cases:" in block):
        project.write(f"recordings/{number}.yaml", block)
    project.write("recordings/conftest.py", *blocks("python", text))
    shutil.copytree(ROOT / "demo", project.path / "demo")
    shutil.copy(ROOT / "conftest.py", project.path)
    project.run().assert_outcomes(xpassed=1, passed=5)


def test_the_first_page_restores_a_database_that_is_in_use(project, site):
    text = PAGES[ROOT / "docs/getting-started.md"]
    site.pages["/"] = "<p>Welcome"
    project.write("pytest.ini", blocks("ini", text)[0].replace("http://localhost:8000", site.url))
    project.write("recordings/conftest.py", *blocks("python", text))
    project.sidecar("recordings/add-contact.yaml", case("add-contact"))
    with closing(sqlite3.connect(project.path / "app.db")) as app:
        app.executescript("create table contacts (name); insert into contacts values ('Ada')")
        shutil.copy(project.path / "app.db", project.path / "recordings/start.db")
        app.executescript("insert into contacts values ('Sam')")
        project.run("recordings").assert_outcomes(passed=1)
        assert app.execute("select name from contacts").fetchall() == [("Ada",)]


def test_every_other_example_of_yaml_is_understood():
    for block in blocks("yaml"):
        if block.startswith("- "):
            assert read_document(block, "steps", lambda node: as_list(as_step)(node, "steps"))
        elif block.startswith("autotestai:"):
            assert (parse_cases if "cases:" in block else parse_folder)(block, "example")


def test_every_command_and_option_exists_and_is_described(project):
    lines = [shlex.split(line, comments=True) for block in blocks("sh") for line in block.splitlines()]
    for words in (line for line in lines if line[:1] == ["autotestai"]):
        assert _parser().parse_args(words[1 : words.index("--") if "--" in words else None]).run
    names = r"--autotestai-[a-z-]+|\bautotestai_[a-z_]+"
    assert set(re.findall(names, str(project.run("--help").stdout))) == set(re.findall(names, MANUAL))
    assert [key for key in (*STEP_OPTIONS, *FAKES) if f"`{key}" not in MANUAL] == []


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), f"{page.name}: {path}"
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {anchor}"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflow_passes_actionlint():
    (workflow,) = blocks("yaml", PAGES[ROOT / "docs/ci.md"])
    assert subprocess.run(["actionlint", "-"], input=workflow, text=True).returncode == 0
