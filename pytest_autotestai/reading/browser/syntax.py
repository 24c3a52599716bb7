"""Tells an address in the text that was read from a browser's bar."""

from __future__ import annotations

import mimetypes
import re
from dataclasses import dataclass

_LETTER = r"[^\W\d_A-Z]"  # of any script; browsers show hosts in small letters
_LABEL = r"(?:[^\WA-Z]|-)"
_VERSION = r"\d(?:\.\d+){3}$"  # alone, this is no machine's address
_NUMERIC = rf"(?!(?<!\d){_VERSION})\d{{1,3}}(?:\.\d{{1,3}}){{3}}|\[[\da-f.]*:[\da-f:.]*\]"
_DOTTED = rf"(?:{_LABEL}+\.)+(?:xn--[a-z\d-]+|{_LETTER}{{2,}})"
_SCHEME, _PATH = r"(?P<scheme>https?://)?", r"(?P<path>[/?#]\S*)?$"
_USUAL = re.compile(rf"{_SCHEME}(?P<host>localhost|{_NUMERIC}|{_DOTTED})(?P<port>:\d{{2,5}})?{_PATH}")
# A machine's or a container's name. Its port has three digits or more, unlike the minutes of a time.
_ONE_WORD = re.compile(rf"{_SCHEME}(?P<host>{_LETTER}{_LABEL}+)(?P<port>:\d{{3,5}})?{_PATH}")
_FILE = re.compile(
    r"(?P<said>\W?[Ff]ile\W{3}\S*?|.{0,12}\||\W?Fi[lt]e)?(?:[A-Z]?:|C?/Users|/home)/\S+html?(?:[?#]\S*)?"
)
# Python's own list, which is the same on every machine. An ending of two letters may be a country's.
_FILE_ENDINGS = tuple(each for each in mimetypes.MimeTypes().types_map[True] if len(each) > len(".py"))


@dataclass(frozen=True)
class Address:
    start: int  # in the text
    path: str  # with query and fragment
    is_sure: bool  # a bare host looks like the name of a file, and `shop/cart` like a page's own text


def find_address(text: str) -> Address | None:
    """One that runs to the end of the text. Its path may hold what looks like another host."""
    if file := _FILE.fullmatch(text):
        return Address(0, "", bool(file["said"]))  # its path says nothing of where it is served
    usual, short = _USUAL.search(text), _ONE_WORD.search(text)
    if short and _is_a_host(short) and not (usual and usual.start("host") < short.end("host")):
        is_sure = short["scheme"] or (short["port"] and short["path"])
        return Address(short.start(), short["path"] or "", bool(is_sure))
    if usual is None:
        return None
    is_sure = bool(usual["port"] or usual["path"])
    is_a_file = not (is_sure or usual["scheme"]) and usual["host"].endswith(_FILE_ENDINGS)
    return None if is_a_file else Address(usual.start(), usual["path"] or "", is_sure)


def _is_a_host(word: re.Match[str]) -> bool:
    if word["scheme"] or word["port"]:
        return True
    is_misread_scheme = word["host"].startswith("http") or "ttp" in word["host"][:4]
    return word.start() <= 1 and not is_misread_scheme and (word["path"] or "").startswith("/")
