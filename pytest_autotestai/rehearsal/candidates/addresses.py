"""Ways to the address that the video shows next."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from statistics import median
from urllib.parse import unquote, urlsplit

from pytest_autotestai.cases.model import Step
from pytest_autotestai.diagnosis.meanings import means_something_else
from pytest_autotestai.locating.snapshot import Element, Snapshot
from pytest_autotestai.reading.model import Line
from pytest_autotestai.rehearsal.candidates.pointer import Candidate
from pytest_autotestai.rehearsal.judge.browser import status_lines
from pytest_autotestai.rehearsal.judge.keys import is_part_of, is_wordy, key_of, likeness
from pytest_autotestai.rehearsal.video import Screen

SAME_ADDRESS = 0.9
BARE_HOST = "/"  # says little, since Safari shows no more of any address
MOST_HEADINGS, MOST_LINKS = 3, 3
HEADING_SIZE = 1.15  # times the screen's usual print
_LOOK_ALIKES = {
    r"(?<=[a-z])I|(?<=[A-Za-z])1(?=[a-z])": "l",
    r"(?<![A-Za-z])l(?=[b-df-hj-np-tv-xz][a-z])": "I",
    r"(?<=[a-z])[0O](?=[a-z])": "o",
}


def links_to(goal: Screen, page: Snapshot) -> list[Element]:
    """The links in sight that lead there, unless the page is there already."""
    if not is_elsewhere(goal, page) or goal.path == BARE_HOST:
        return []
    links = [each for each in page.elements if each.link.startswith("http") and each.sight == "shown"]
    exact = [link for link in links if _key(link.link) == _key(goal.path or "")]
    # A new page may put its defaults into the query at once.
    path = _key(urlsplit(goal.path or "").path)
    is_another = path != _key(urlsplit(page.url).path)
    return exact or [link for link in links if is_another and _key(link.link) == path]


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
    best = max((path for _, path in _own_links(page)), key=lambda path: likeness(read, path), default="")
    return best if likeness(read, best) >= SAME_ADDRESS else None


def respelt_paths(read: str) -> list[str]:
    """With a letter that is out of place in its word replaced by the one that looks the same."""
    paths = (re.sub(odd, usual, read) for odd, usual in _LOOK_ALIKES.items())
    return [path for path in paths if path != read]


def linked_paths_headed_like(screen: Screen, page: Snapshot) -> list[str]:
    """Of the page's own links, those that a heading of the screen names. No other is worth the risk."""
    lines = [line for line in screen.lines if is_wordy(line.text)]
    least = HEADING_SIZE * median([_print_size(line) for line in lines] or [0])
    large = sorted((line for line in lines if _print_size(line) >= least), key=_print_size, reverse=True)
    paths = (
        path
        for heading in large[:MOST_HEADINGS]
        for link, path in _own_links(page)
        if _key(path) != _key(page.url) and not link.box.overlaps(heading.box)
        if _names(heading.text, link.name) or _names(heading.text, _last_part(path))
        if not means_something_else("", f"{link.name} {unquote(path)}")  # such as Delete or Sign out
    )
    return list(dict.fromkeys(paths))[:MOST_LINKS]


def is_elsewhere(goal: Screen, page: Snapshot) -> bool:
    return goal.path is not None and _key(goal.path) != _key(page.url)


def by_the_browser(goal: Screen, page: Snapshot, path: str) -> Iterator[Candidate]:
    """The pointer has been up at the browser's bar. `path` is the goal's, as a step would have it."""
    if is_elsewhere(goal, page):
        yield Candidate(Step("goto", argument=path), note="This address was read from the address bar")
    if not is_elsewhere(goal, page) or goal.path == BARE_HOST:
        yield Candidate(Step("reload", argument="page"))


def _own_links(page: Snapshot) -> Iterator[tuple[Element, str]]:
    host = urlsplit(page.url).netloc
    for element in page.elements:
        if (link := urlsplit(element.link)).netloc == host:
            yield element, link._replace(scheme="", netloc="").geturl()


def _print_size(line: Line) -> float:
    """By its width too, since a line with no g or y is lower."""
    return math.sqrt(line.box.area / len(line.text))


def _last_part(path: str) -> str:
    return re.sub(r"\.\w+$", "", unquote(path).partition("?")[0].rstrip("/").rpartition("/")[2])


def _names(heading: str, name: str) -> bool:
    """`Your cart` names `Cart`, and `Teapot` names `Teapot $42`."""
    return is_wordy(name) and (is_part_of(name, heading) or is_part_of(heading, name))


def _fit(shown: str, address: str) -> float:
    """The browser cuts a long address short."""
    is_cut = shown.endswith((".", "…"))
    return likeness(shown, address[: len(shown.rstrip(".…"))] if is_cut else address)


def _key(address: str) -> str:
    parts = urlsplit(address)
    return key_of(unquote(parts.path + parts.query + parts.fragment))
