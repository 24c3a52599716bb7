"""Ways to the address that the video shows next."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from pytest_autotestai.cases.model import Step
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.rehearsal.candidates.pointer import Candidate
from pytest_autotestai.rehearsal.judge.browser import status_lines
from pytest_autotestai.rehearsal.judge.keys import key_of, likeness
from pytest_autotestai.rehearsal.video import Screen

SAME_ADDRESS = 0.9


def links_to(goal: Screen, page: Snapshot) -> list[Element]:
    """The links in sight that lead there, unless the page is there already."""
    if not is_elsewhere(goal, page):
        return []
    links = (each for each in page.elements if each.link.startswith("http") and each.sight == "shown")
    return [link for link in links if _key(link.link) == _key(goal.path or "")]


def pointed_links(screen: Screen, page: Snapshot) -> list[Element]:
    """The browser shows the address of the link that the pointer is on."""
    shown = [line.text.split("://")[-1].partition("/")[2] for line in status_lines(screen)]
    links = [e for e in page.elements if e.link.startswith("http") and e.sight in ("shown", "away")]
    fits = {e.link: _fit(shown[0], unquote(e.link.split("/", 3)[-1])) for e in links if shown}
    least = max([SAME_ADDRESS, *fits.values()])
    meant = [address for address, fit in fits.items() if fit >= least]
    return [link for link in links if [link.link] == meant]


def linked_path_like(read: str, page: Snapshot) -> str | None:
    """Of the page's own links, the one that an address may be a misreading of."""
    host = urlsplit(page.url).netloc
    links = (urlsplit(each.link) for each in page.elements)
    paths = (link._replace(scheme="", netloc="").geturl() for link in links if link.netloc == host)
    best = max(paths, key=lambda path: likeness(read, path), default="")
    return best if likeness(read, best) >= SAME_ADDRESS else None


def is_elsewhere(goal: Screen, page: Snapshot) -> bool:
    return goal.path is not None and _key(goal.path) != _key(page.url)


def by_the_browser(goal: Screen, page: Snapshot, path: str) -> Iterator[Candidate]:
    """The pointer has been up at the browser's bar. `path` is the goal's, as a step would have it."""
    if is_elsewhere(goal, page):
        yield Candidate(Step("goto", argument=path), note="This address was read from the address bar")
    else:
        yield Candidate(Step("reload", argument="page"))


def _fit(shown: str, address: str) -> float:
    """The browser cuts a long address short."""
    is_cut = shown.endswith((".", "…"))
    return likeness(shown, address[: len(shown.rstrip(".…"))] if is_cut else address)


def _key(address: str) -> str:
    parts = urlsplit(address)
    return key_of(unquote(parts.path + parts.query + parts.fragment))
