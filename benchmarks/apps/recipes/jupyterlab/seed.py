"""Writes the sample files, and switches off what runs code or connects elsewhere."""

import json
import os
from pathlib import Path

FRUIT = ["apple", "banana", "cherry", "damson", "fig", "grape", "lemon", "mango"]
FILES = {
    "README.md": "# Sample project\n\nNotes and tables about a fruit stall.\n",
    "todo.txt": "Order crates\nPaint the sign\nCount the till\n",
    "contacts.txt": "Alice Example\nBob Sample\n",
    "stall.json": '{"name": "Sample stall", "days": ["Monday", "Friday"]}\n',
    "data/prices.csv": "fruit,price\n" + "".join(f"{name},{len(name) / 4}\n" for name in FRUIT),
    "data/stock.csv": "fruit,crates\n" + "".join(f"{name},{3 * n + 2}\n" for n, name in enumerate(FRUIT)),
    "data/sources.txt": "All figures are made up.\n",
    "notes/ideas.md": "# Ideas\n\n## Juice\n\nSell it by the cup.\n\n## Jam\n\nUse the damsons.\n",
    "notes/meeting.md": "# Meeting\n\n- Open earlier\n- Buy new scales\n",
    "notes/shopping.txt": "Paper bags\nChalk\n",
}
MODIFIED = 1_710_000_000
OFF = [
    "@jupyterlab/apputils-extension:announcements",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/extensionmanager-extension",
    "@jupyterlab/pluginmanager-extension",
    "@jupyterlab/terminal-extension",
]


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


for name, text in FILES.items():
    write(Path("state/files", name), text)
for path in Path("state/files").rglob("*"):
    os.utime(path, (MODIFIED, MODIFIED))
write(
    Path("venv/etc/jupyter/labconfig/page_config.json"),
    # Unless they are locked too, the server rewrites this file when it starts.
    json.dumps({key: dict.fromkeys(OFF, True) for key in ("disabledExtensions", "lockedExtensions")}),
)
write(
    Path("venv/etc/jupyter/jupyter_server_config.json"),
    json.dumps(
        {
            "LabApp": {"news_url": None},
            "ServerApp": {"jpserver_extensions": {"jupyter_lsp": False, "jupyter_server_terminals": False}},
        }
    ),
)
