"""Tells which requests are writes, and spells each so that equal ones compare equal."""

from __future__ import annotations

import json
import re
from email import message_from_bytes, policy
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from playwright.sync_api import Request

from benchmarks.flows.watching.masks import masked

# Fields that no person fills: against forgery, and where an image button or a text area was.
_MACHINE_FIELD = re.compile(r"csrf|xsrf|token|nonce|scroll|(^|\.)[xy]$", re.IGNORECASE)


def is_write(request: Request, chatter: str) -> bool:
    return request.method not in ("GET", "HEAD", "OPTIONS") and not (
        chatter and re.search(chatter, request.url)
    )


def endpoint(request: Request) -> str:
    return f"{request.method} {masked(unquote(urlsplit(request.url).path))}"


def spelt(request: Request) -> str:
    query = _fields(parse_qsl(urlsplit(request.url).query, keep_blank_values=True))
    content = json.dumps([query, _body(request)], sort_keys=True, ensure_ascii=False)
    return f"{endpoint(request)} {masked(content)}"


def _body(request: Request) -> Any:
    body, kind = request.post_data_buffer or b"", request.headers.get("content-type", "")
    if "multipart" in kind:
        form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP)
        parts: Any = form.iter_parts()
        return _fields(
            [
                (part.get_param("name", header="content-disposition"), part.get_payload(decode=True).decode())
                for part in parts
            ]
        )
    if "urlencoded" in kind:
        return _fields(parse_qsl(body.decode(), keep_blank_values=True))
    return json.loads(body) if "json" in kind and body else body.decode(errors="replace")


def _fields(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in pairs if not _MACHINE_FIELD.search(name)]
