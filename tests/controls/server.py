"""Serves the pages in this folder, each of which holds a control that is hard to record.

`<name>.html` is served at `/<name>`, and `<name>.mp4` shows it in use. A page shows its outcome only
after the server has taken note of it, so `events` is complete as soon as a test has seen the outcome.
To film the pages again, run `python -m tools.film_controls`.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = Path(__file__).parent
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
STOP_POLL_S = 0.05


@dataclass
class Switches:
    """Ways to change the pages that don't show in their address. They apply from the next page load."""

    cookie_banner: bool = False
    unread: int = 3  # the number in "Inbox (3)"
    broken: bool = False  # events are refused, so no page shows its outcome


class ControlServer(ThreadingHTTPServer):
    def __init__(self, switches: Switches) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.switches = switches
        self.events: list[dict[str, object]] = []


@contextmanager
def serve(switches: Switches | None = None) -> Iterator[ControlServer]:
    with ControlServer(switches or Switches()) as server:
        threading.Thread(target=server.serve_forever, args=[STOP_POLL_S], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: ControlServer

    def do_GET(self) -> None:
        name = Path(urlsplit(self.path).path).name
        file = FOLDER / (name if "." in name else f"{name}.html")
        if name == "switches.js":
            script = f"const switches = {json.dumps(asdict(self.server.switches))};"
            self._send(HTTPStatus.OK, script.encode(), CONTENT_TYPES[".js"])
        elif file.suffix in CONTENT_TYPES and file.is_file():
            self._send(HTTPStatus.OK, file.read_bytes(), CONTENT_TYPES[file.suffix])
        else:
            self._send(HTTPStatus.NOT_FOUND, b"There is no such page.")

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/events":
            self._send(HTTPStatus.NOT_FOUND)
        elif self.server.switches.broken:
            self._send(HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            self.server.events.append(json.loads(body))
            self._send(HTTPStatus.OK)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a test's browser may close in the middle of a request
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep requests out of pytest's output."""

    def _send(self, status: HTTPStatus, body: bytes = b"", content_type: str = "text/plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
