"""Serves the shop over HTTP, from a thread of the calling process."""

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from demo.pages import Request, Response, respond
from demo.store import Store

STATIC_FILES = {
    "/static/shop.css": "text/css",
    "/static/drawings.svg": "image/svg+xml",
    "/static/icon.svg": "image/svg+xml",
}
STOP_POLL_S = 0.05  # the default of 0.5 would be added to every test that starts a shop


class RunningShop(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.store = Store()

    def reset(self) -> None:
        """Forget every sign-in, cart and order."""
        self.store.reset()


@contextmanager
def serve(port: int = 0) -> Iterator[RunningShop]:
    """Run a new shop, by default on a free port."""
    with RunningShop(port) as shop:
        threading.Thread(target=shop.serve_forever, args=[STOP_POLL_S], daemon=True).start()
        try:
            yield shop
        finally:
            shop.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: RunningShop

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if content_type := STATIC_FILES.get(address.path):
            text = (Path(__file__).parent / address.path.lstrip("/")).read_text(encoding="utf-8")
            self._send(Response(HTTPStatus.OK, text, content_type))
        else:
            self._send_page(address.query)

    def do_POST(self) -> None:
        self._send_page(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())

    def handle(self) -> None:
        with suppress(ConnectionError):  # a test's browser may close in the middle of a request
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep requests out of pytest's output."""

    def _send_page(self, encoded_fields: str) -> None:
        known = re.search(r"\bshop_visitor=(\w+)", self.headers.get("Cookie", ""))
        token = known[1] if known else secrets.token_hex(16)
        store = self.server.store
        request = Request(store, store.visitors[token], dict(parse_qsl(encoded_fields)))
        self._send(respond(self.command, urlsplit(self.path).path, request), token)

    def _send(self, response: Response, visitor_token: str = "") -> None:
        body = response.body.encode()
        self.send_response(response.status)
        self.send_header("Content-Type", f"{response.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        if response.location:
            self.send_header("Location", response.location)
        if visitor_token:
            self.send_header("Set-Cookie", f"shop_visitor={visitor_token}; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(body)
