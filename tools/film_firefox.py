"""Films the demo shop in Firefox, into `tests/browsers/`: `python -m tools.film_firefox`.

Needs Debian's firefox-esr. It runs with no network but loopback, since Firefox calls home as it starts.
"""

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import demo
from benchmarks.apps.isolation import isolate
from tools.filming.camera import capturing
from tools.filming.command import film_from_command_line
from tools.filming.editing import compress
from tools.filming.firefox import area_of, firefox_window, page_change
from tools.filming.framing import Framing
from tools.filming.hands import Area, Hands
from tools.filming.screen import Screen, virtual_screen
from tools.filming.take import steady_frame_times

FRAMING = Framing(width=1024, height=600)
HOST = "my_shop"  # as a container is called: with no dot
TARGETS = ("Search products", "Enamel camp mug")


@contextmanager
def _shop(folder: Path) -> Iterator[tuple[Screen, Hands]]:
    with (
        demo.serve() as shop,
        virtual_screen(FRAMING) as screen,
        firefox_window(screen, folder, f"http://{HOST}:{shop.server_port}/cart"),
    ):
        area_of(TARGETS[0], screen)
        time.sleep(5)  # a new browser is busy for a while
        yield screen, Hands(screen, random.Random(0))


def _click(hands: Hands, target: Area) -> None:
    hands.glide_to(target.at(0.9, 0.6))
    time.sleep(0.25)
    hands.click()
    time.sleep(0.4)


def _search(screen: Screen, hands: Hands, field: Area) -> None:
    _click(hands, field)
    hands.type("mug")
    time.sleep(0.3)
    with page_change(screen):
        hands.press("Enter")


def firefox(video: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        with _shop(folder / "dry-run") as (screen, hands):
            _search(screen, hands, field := area_of(TARGETS[0], screen))
            product = area_of(TARGETS[1], screen)
        with _shop(folder / "take") as (screen, hands):
            with capturing(screen, footage := folder / "footage.mkv", FRAMING):
                time.sleep(0.6)
                _search(screen, hands, field)
                with page_change(screen):
                    _click(hands, product)
                time.sleep(0.4)
            area_of("Add to cart", screen)
        steady_frame_times(footage, FRAMING)
        compress(footage, video, FRAMING, Area(0, 0, FRAMING.width, FRAMING.height), [])


if __name__ == "__main__":
    isolate()
    film_from_command_line({"firefox": firefox}, Path(__file__).parents[1] / "tests" / "browsers")
