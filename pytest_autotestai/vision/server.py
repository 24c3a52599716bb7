"""Talks to Ollama, and to no machine but the one that the user has named."""

from __future__ import annotations

import ipaddress
import os
import shutil
import socket
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pytest_autotestai.errors import VisionFailed
from pytest_autotestai.secrecy.spellings import blanked

if TYPE_CHECKING:
    import httpx
    import ollama

DEFAULT_ADDRESS = ("127.0.0.1", 11434)
PROBE_TIMEOUT_S = 0.1  # this machine accepts at once, but Windows takes seconds to refuse
CONNECT_TIMEOUT_S = 10.0
READ_TIMEOUT_S = 120.0
MOST_TOKENS = 400  # of an answer; the schema allows about 250


def is_there() -> bool:
    """Whether the user seems to have Ollama at all. Spares all others the import of its client."""
    if os.environ.get("OLLAMA_HOST") or shutil.which("ollama"):
        return True
    try:
        socket.create_connection(DEFAULT_ADDRESS, PROBE_TIMEOUT_S).close()  # in a container, perhaps
    except OSError:
        return False
    return True


def connectable(host: str) -> str:
    """OLLAMA_HOST also tells the server where to listen, and Windows can't connect to "every address"."""
    host = host.strip().strip("\"'")  # as Ollama does, since `set` on Windows keeps the quotes
    with suppress(ValueError):
        host = f"[{ipaddress.IPv6Address(host)}]"
    with suppress(ValueError):  # a name, or no address at all
        netloc = (parts := urlsplit(host if "://" in host else f"//{host}")).netloc
        if (address := ipaddress.ip_address(name := parts.hostname or "")).is_unspecified:
            account, at, place = netloc.rpartition("@")
            loopback = "127.0.0.1" if address.version == 4 else "::1"
            return host.replace(netloc, account + at + place.replace(name, loopback, 1), 1)
    return host


class Model:
    """One that Ollama has and runs itself. Every fault is a `VisionFailed`."""

    def __init__(self, name: str) -> None:
        self.name = name
        responses: list[httpx.Response] = []
        with _client(name, event_hooks={"response": [responses.append]}) as client:
            client.list()
            # The client's own result leaves out `remote_host`.
            listed = {entry["model"].lower(): entry for entry in responses[-1].json()["models"]}
        entry = listed.get(name.lower()) or listed.get(f"{name.lower()}:latest")
        if name.lower().endswith((":cloud", "-cloud")) or (entry and entry.get("remote_host")):
            raise VisionFailed(
                f"{name} is a cloud model, so Ollama would pass the frames on to another machine. "
                "Choose a local model, or name that machine in OLLAMA_HOST."
            )
        if entry is None:
            raise VisionFailed(f"Ollama does not have {name}. To get it, run: ollama pull {name}")
        self.digest = str(entry.get("digest"))

    def ask(self, prompt: str, picture: bytes, schema: dict[str, Any]) -> str:
        with _client(self.name) as client:
            reply = client.chat(
                self.name,
                [{"role": "user", "content": prompt, "images": [picture]}],
                format=schema,
                think=False,  # or thoughts use up the tokens
                options={"temperature": 0, "seed": 0, "num_predict": MOST_TOKENS},
            )
        return reply.message.content or ""


@contextmanager
def _client(model: str, **options: Any) -> Iterator[ollama.Client]:
    from unittest.mock import patch

    import httpx

    # Importing builds a client from the environment, which fails on a SOCKS proxy or a mistyped host.
    with patch.dict(os.environ, no_proxy="*", OLLAMA_HOST=""):
        import ollama

    where = "OLLAMA_HOST" if os.environ.get("OLLAMA_HOST") else "its usual port"  # an address may hold a key
    try:
        client = ollama.Client(
            connectable(os.environ.get("OLLAMA_HOST", "")) or "{}:{}".format(*DEFAULT_ADDRESS),
            timeout=httpx.Timeout(READ_TIMEOUT_S, connect=CONNECT_TIMEOUT_S),
            # By default it would send the frames through any proxy, and after any redirect.
            trust_env=False,
            follow_redirects=False,
            **options,
        )
    except (ValueError, httpx.InvalidURL):
        raise VisionFailed("OLLAMA_HOST is no address. Write it like http://localhost:11434.") from None
    try:
        with client:
            yield client
    except (ConnectionError, httpx.ConnectTimeout):
        raise VisionFailed(f"Ollama does not answer at {where}. To start it, run: ollama serve") from None
    except httpx.TimeoutException:
        raise VisionFailed(f"{model} gave no answer within {READ_TIMEOUT_S:g} s.") from None
    except httpx.HTTPError as error:
        raise VisionFailed(f"The connection to Ollama at {where} failed: {type(error).__name__}.") from None
    except ollama.ResponseError as error:
        if 300 <= error.status_code < 400:
            raise VisionFailed(f"The server at {where} redirects, and frames don't follow.") from None
        raise VisionFailed(f"Ollama answered {error.status_code}: {_one_line(str(error.error))}") from None
    except (ValueError, TypeError, KeyError, AttributeError):  # the client takes any reply for Ollama's JSON
        raise VisionFailed(f"The server at {where} does not answer as Ollama does.") from None


def _one_line(text: str) -> str:
    text = blanked(text, [os.environ.get("OLLAMA_API_KEY", "")])
    return textwrap.shorten("".join(letter if letter.isprintable() else " " for letter in text), 200)
