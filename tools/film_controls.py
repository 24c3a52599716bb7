"""Films the pages in `tests/controls/`: `python -m tools.film_controls [scene ...]`.

Each scene names the events that a faithful replay of its video sends to the server.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.controls.server import FOLDER, Switches, serve
from tools.filming import Actor, Framing, film
from tools.filming.command import film_from_command_line


@contextmanager
def _scene(
    page_name: str,
    video: Path,
    *events: dict[str, str],
    framing: Framing | None = None,
    switches: Switches | None = None,
) -> Iterator[Actor]:
    with serve(switches) as server, film(f"{server.url}/{page_name}", video, framing) as actor:
        yield actor
        expect(actor.page.get_by_role("status")).not_to_be_empty()
        assert server.events == list(events), f"the page reported {server.events}"


def key_search(video: Path) -> None:
    reserved = {"event": "reserve", "book": "The Secret Garden", "query": "garden"}
    with _scene("key-search", video, reserved) as actor:
        actor.fill(actor.page.get_by_label("Title"), "garden")
        actor.click(actor.page.get_by_role("link", name="The Secret Garden"))


def late_handlers(video: Path) -> None:
    with _scene("late-handlers", video, {"event": "join", "name": "Sam Sample"}) as actor:
        actor.fill(actor.page.get_by_label("Your name"), "Sam Sample")
        actor.click(actor.page.get_by_role("button", name="Join"))


def date_field(video: Path) -> None:
    with _scene("date-field", video, {"event": "book", "arrival": "2026-03-04"}) as actor:
        actor.fill(actor.page.get_by_label("Arrival"), "03042026", across=0.12)
        actor.click(actor.page.get_by_role("button", name="Book now"))


def missing_popup(video: Path) -> None:
    assigned = {"event": "assign", "team": "Shipping"}
    with _scene("missing-popup", video, assigned, framing=Framing(window_only=True)) as actor:
        actor.choose(actor.page.get_by_label("Team"), "Shipping")
        actor.click(actor.page.get_by_role("button", name="Assign"))


def changing_count(video: Path) -> None:
    with _scene("changing-count", video, {"event": "open", "folder": "Inbox"}) as actor:
        actor.wait(1)
        actor.click(actor.page.get_by_role("button", name="Inbox (3)"))
        actor.wait(0.8)


def input_method(video: Path) -> None:
    with _scene("input-method", video, {"event": "save", "city": "東京", "traveller": "Sam"}) as actor:
        actor.fill(actor.page.get_by_label("City"), "")
        actor.compose(["t", "と", "とう", "とうk", "とうky", "とうきょ", "とうきょう", "東京"])
        actor.tab_and_type("Sam")
        actor.click(actor.page.get_by_role("button", name="Save trip"))


def resized_window(video: Path) -> None:
    saved = {"event": "save", "subject": "Buy stamps"}
    with _scene("resized-window", video, saved, framing=Framing(desktop_margin_px=30)) as actor:
        actor.fill(actor.page.get_by_label("Subject"), "Buy stamps")
        actor.resize_window(-400, -160)
        actor.click(actor.page.get_by_role("button", name="Save note"))


def german(video: Path) -> None:
    reserved = {"event": "reserve", "name": "Mustermann", "language": "de"}
    with _scene("german", video, reserved, framing=Framing(locale="de-DE")) as actor:
        actor.fill(actor.page.get_by_label("Ihr Nachname"), "Mustermann")
        actor.click(actor.page.get_by_role("button", name="Jetzt bestätigen"))


def cookie_banner(video: Path) -> None:
    events = {"event": "consent", "cookies": "all"}, {"event": "subscribe", "name": "Robin"}
    with _scene("cookie-banner", video, *events, switches=Switches(cookie_banner=True)) as actor:
        actor.click(actor.page.get_by_role("button", name="Accept all"))
        _subscribe(actor)


def cookie_banner_absent(video: Path) -> None:
    with _scene("cookie-banner", video, {"event": "subscribe", "name": "Robin"}) as actor:
        _subscribe(actor)


def confirm_and_tab(video: Path) -> None:
    with _scene("confirm-and-tab", video, {"event": "return"}, {"event": "receipt"}) as actor:
        actor.click_and_confirm(actor.page.get_by_role("button", name="Return the book"))
        actor.click(actor.page.get_by_role("link", name="Show the receipt"))
        actor.wait(1)


def download(video: Path) -> None:
    with _scene("download", video, {"event": "download"}) as actor:
        actor.click(actor.page.get_by_role("button", name="Prepare a voucher"))
        actor.click(actor.page.get_by_role("link", name="Get your voucher"))


def _subscribe(actor: Actor) -> None:
    actor.fill(actor.page.get_by_label("First name"), "Robin")
    actor.click(actor.page.get_by_role("button", name="Subscribe"))


SCENES = {
    "key-search": key_search,
    "late-handlers": late_handlers,
    "date-field": date_field,
    "missing-popup": missing_popup,
    "changing-count": changing_count,
    "input-method": input_method,
    "resized-window": resized_window,
    "german": german,
    "cookie-banner": cookie_banner,
    "cookie-banner-absent": cookie_banner_absent,
    "confirm-and-tab": confirm_and_tab,
    "download": download,
}

if __name__ == "__main__":
    film_from_command_line(SCENES, FOLDER)
