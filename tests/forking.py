"""Runs `python -m MODULE` as a fork of a Python that has imported pytest and Playwright, and nothing of ours.

Those imports are half of what a short run costs. The fork has its own folder, environment and files, and ends as any Python does.
"""

import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

LONGEST_RUN_S = 300
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "PW", "LD_")  # beginnings of variables


class Forker:
    def __init__(self):
        self._idle = {}  # parents, by the variables that they were started with

    def run(self, module, arguments, answers=""):
        """In the current folder and environment, as `pytester.run` would."""
        began = time.monotonic()
        key = frozenset(each for each in os.environ.items() if each[0].startswith(_READ_AT_START))
        parent = self._idle.pop(key, None) or subprocess.Popen(
            [sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
            for file, text in zip(files, (answers, "", ""), strict=True):
                file.write_text(text, "utf-8")
            order = [module, arguments, Path.cwd(), dict(os.environ), files]
            print(json.dumps(order, default=os.fspath), file=parent.stdin, flush=True)
            code = int(parent.stdout.readline())
            out, err = (file.read_text("utf-8") for file in files[1:])
        self._idle[key] = parent
        print("running:", module, *arguments, f"\n{out}")
        print(err, end="", file=sys.stderr)
        assert code != -signal.SIGALRM, f"it ran for more than {LONGEST_RUN_S} s"
        return pytest.RunResult(code, out.splitlines(), err.splitlines(), time.monotonic() - began)

    def close(self):
        while self._idle:
            self._idle.popitem()[1].communicate()


def _become(module, arguments, folder, variables, files):
    for number, file in enumerate(files):
        opened = os.open(file, os.O_WRONLY if number else os.O_RDONLY)
        os.dup2(opened, number)
        os.close(opened)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, variables.get("PYTHONPATH")]))
    sys.path[0], sys.argv[1:] = folder, arguments
    signal.alarm(LONGEST_RUN_S)
    runpy.run_module(module, run_name="__main__", alter_sys=True)
    sys.exit()


if __name__ == "__main__":
    import gc

    import playwright.sync_api  # noqa: F401

    gc.freeze()
    while line := sys.stdin.readline():
        if (child := os.fork()) == 0:
            _become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
