"""The words by which a page says that a text is a password."""

from __future__ import annotations

import re

CARET_CHARS = 2  # that a caret beside the dots is read as
_PASSWORD = (
    r"pass ?(?:word|phrase|code)|passwort|kennwort|mot de passe|contrase[ñn]a|senha|palavra-passe|wachtwoord"
    r"|has[łl]o|heslo|l[öo]senord|passord|adgangskode|salasana|пароль|密码|密碼|パスワード|비밀번호"
)
_ABOUT_IT = (
    r"new|old|current|your|the|a|enter|type|choose|create|set|confirm|confirmation|repeat|retype|re|verify"
    r"|again|required|admin|master|account|neues|altes|aktuelles|wiederholen|best[äa]tigen|nouveau|confirmer"
    r"|le|nueva|confirmar"
)
_LABEL = re.compile(rf"\W*(?:(?:{_ABOUT_IT})\W+)*(?:{_PASSWORD})(?:\W+(?:{_ABOUT_IT}))*\W*", re.IGNORECASE)
_SHOWING = re.compile(rf"(?:show|reveal|view)\W+(?:{_PASSWORD})|(?:{_PASSWORD})\W+anzeigen", re.IGNORECASE)
_STATING = re.compile(rf"(?:{_PASSWORD})(?: is:? | ?[:=] ?| [\"“'])(\S+)", re.IGNORECASE)


def asks_for_a_password(label: str) -> bool:
    """A label such as "Password hint" does not."""
    return bool(_LABEL.fullmatch(label))


def may_be_a_password(read: str) -> bool:
    """Of what was read in a password field: neither its dots, its caret nor its placeholder."""
    return any(map(str.isalnum, read)) and len(read) > CARET_CHARS and not asks_for_a_password(read)


def shows_a_password(control: str) -> bool:
    return bool(_SHOWING.search(control))


def stated_passwords(text: str) -> list[str]:
    """The word after "password is" and its like, whatever that is."""
    return [word.strip("\"“”'.,") for word in _STATING.findall(text)]
