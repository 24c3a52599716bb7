"""What the address bar says: in other browsers, for other hosts, and where it shows no path."""

import random
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import demo
from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.sidecar import Sidecar
from pytest_autotestai.geometry import Box
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.browser.syntax import find_address
from pytest_autotestai.reading.browser.window import find_window, read_path
from pytest_autotestai.reading.model import Line
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.reader import store_of
from pytest_autotestai.reading.video.store import FrameStore
from pytest_autotestai.rehearsal.candidates.addresses import by_the_browser, links_to
from pytest_autotestai.rehearsal.judge.browser import status_lines
from pytest_autotestai.settings import Ocr
from tests.studio import STYLE

FIREFOX = Path(__file__).parent / "browsers" / "firefox.mp4"
HOSTS = ("myapp:8000", "[::1]:8000", "my_app.test", "bücher.de", "myapp")


def test_any_host_gives_its_path_whatever_that_holds():
    chance = random.Random(0)
    hosts = (*HOSTS, "localhost", "10.0.0.7:80", "a.localhost:3000", "例え.jp", "shop.xn--p1ai", "web-2:443")
    parts = ("/", "/a.html", "/me@example.org", "?next=localhost:8000/x", "#/v1.2", "/10:30", "/Übersicht")
    for _ in range(500):
        path = "/" + "".join(chance.choices(parts, k=chance.randrange(4))).lstrip("/")
        text = chance.choice(["", "http://", "https://", "C"]) + chance.choice(hosts) + path
        found = find_address(text)
        assert found and (found.path, found.start <= 1) == (path, True), text


def test_other_text_is_no_sure_address():
    assert [
        each for each in ("mon10:30", "README.md", "about:blank", "Search", "1/2") if find_address(each)
    ] == []
    assert [each for each in ("pantry.db", "sam/notes", "id:1234") if find_address(each).is_sure] == []
    assert find_address("http:/localhost:8000/cart").path == "/cart"


def with_a_bar(address, *page):
    image = Image.new("L", (700, 300), 255)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 700, 39), fill=215)
    draw.rounded_rectangle((115, 46, 620, 79), 16, fill=236)
    draw.line((0, 86, 700, 86), fill=220)
    try:
        font = ImageFont.truetype("LiberationSans-Regular.ttf", 14)
    except OSError:
        pytest.skip("needs Liberation Sans")
    for row, text in enumerate([address, *page]):
        draw.text((155, 55 + 60 * row), text, fill=30, font=font)
    return np.asarray(image)


@pytest.mark.parametrize("address", [*(f"{host}/orders/new.html" for host in HOSTS), "myapp:8000"])
def test_the_bar_is_found_and_read(address):
    picture, engine = with_a_bar(address), engine_for(Ocr())
    window = find_window(engine, FrameStore.of([(0, picture)]), [None])
    assert window.page.y == pytest.approx(87, abs=1)
    assert read_path(engine, picture[window.bar.slices]) == "/" + address.partition("/")[2]


def test_a_recording_made_in_firefox_at_a_host_with_no_dot(project):
    sidecar = project.write("recordings/a.mp4", FIREFOX.read_bytes()).with_suffix(".yaml")
    with demo.serve() as shop:
        project.run("--base-url", shop.url).assert_outcomes(xpassed=1)
    (case,) = Sidecar(sidecar, "a.yaml").load()
    assert [describe(step) for step in case.steps if not step.is_expectation] == [
        'goto "/cart"',
        'fill {label: Search products} with "mug"',
        'press "Enter"',
        "click {role: link, name: Enamel camp mug}",
    ]
    assert "expect {role: heading, name: Enamel camp mug}" in map(describe, case.steps)
    assert (case.browser.viewport, case.review) == ((1024, 494), ())


def test_what_firefox_says_while_a_page_loads_is_not_the_pages_text():
    doing = ("Looking up", "Connecting to", "Connected to", "Performing a TLS handshake to")
    doing += ("Sending request to", "Waiting for", "Transferring data from")
    said = [*(f"{each} myapp…" for each in doing), "Read myapp"]
    lines = [Line(text, Box(4, 580, 200, 14), (), 1) for text in (*said, "Read our terms", "Contact us")]
    above = [Line(text, Box(4, 300, 200, 14), (), 1) for text in said]
    link = Line("Read more", Box(40, 580, 70, 14), (), 1)
    screen = SimpleNamespace(size=(800, 600), lines=[*above, *lines, link])
    assert [line.text for line in status_lines(screen)] == said


MENU = """<nav><a href=/>Start</a> <a href=/beds>Beds and borders</a> <a href=/diary>Diary</a>
<a href=/diary/delete>Delete diary</a> <a href=/logout>Leave this place</a></nav>
<p>The allotment society meets every second week in the old barn behind the village church"""
HOME = f"{MENU}<h1>Welcome</h1>"
DIARY = f"""{MENU}<h1>Your diary</h1><p>Beans were sown<p><button onclick="this.outerHTML = 'Every bed is watered'">Water</button>"""


def test_with_only_a_host_in_the_bar_the_first_page_is_found_by_its_heading(studio, site):
    studio.film(DIARY).do("click", "button", name="Water")
    site.pages["/diary"] = STYLE + DIARY
    studio.rehearse(HOME)
    assert studio.case.steps[0].argument == "/diary"
    assert [each.why for each in studio.case.review] == [
        "The video shows no path. Its first page was found at /diary"
    ]
    assert set(site.requests) == {"/", "/diary"}
    assert studio.passes()


def test_a_first_page_that_no_link_names_is_asked_for(studio, site):
    studio.film(DIARY.replace(MENU, "").replace("Your diary", "Notes")).do("click", "button", name="Water")
    assert "The video shows no path, so put it in a `goto`" in studio.stop(HOME)
    assert set(site.requests) == {"/"}


def test_a_bare_host_does_not_say_that_the_home_page_comes_next(page, site):
    site.pages["/diary"] = DIARY
    page.goto(f"{site.url}/diary")
    shown, bare, beds = take_snapshot(page), SimpleNamespace(path="/"), SimpleNamespace(path="/beds")
    assert [[link.text for link in links_to(goal, shown)] for goal in (bare, beds)] == [
        [],
        ["Beds and borders"],
    ]
    ways = [[each.step.verb for each in by_the_browser(goal, shown, goal.path)] for goal in (bare, beds)]
    assert ways == [["goto", "reload"], ["goto"]]


def bar_in(*pictures):
    return find_window(engine_for(Ocr()), FrameStore.of(list(enumerate(pictures))), [None]).bar


def test_the_bar_is_found_though_the_last_frame_has_spoilt_it():
    legible = with_a_bar("localhost:8000/cart")
    assert bar_in(legible, with_a_bar("localhost:8000/order"), with_a_bar(""))


def test_a_bare_host_that_comes_with_no_other_page_is_a_files_tab():
    files = "Files of this project", "Meeting and shopping"
    assert not bar_in(with_a_bar("Launcher", *files), with_a_bar("ideas.md", *files))
    assert bar_in(with_a_bar("Search", "", "", "Top sites"), with_a_bar("example.md", *files))


@pytest.mark.parametrize(
    ("drawn", "path"), [("/ /#/books", "/_/#/books"), ("/go?to=https://a.test", "/go?to=https://a.test")]
)
def test_a_gap_between_two_slashes_is_an_underscore(drawn, path):
    picture = with_a_bar(f"localhost:8000{drawn}")
    assert read_path(engine_for(Ocr()), picture[50:76, 150:600]) == path


def test_a_first_address_whose_l_was_read_as_an_i_is_respelt(studio):
    menu = "<nav>Home Recent changes Random page Upload a file Your settings</nav>"
    studio.site.pages["/AlIPages"] = f"{STYLE}{menu}<h1>No such page</h1>"
    app = f"""{menu}<h1>All pages</h1><p>Apple Carrot Lemon Mango Onion Plum<p><button
        onclick="out.innerText = 'Sorted by name'">Sort</button><p id=out>"""
    studio.site.pages["/AllPages"] = STYLE + app
    film = studio.film(app)
    film.do("click", "button")
    case = film.draft()
    goto = replace(case.steps[0], argument="/AlIPages", guess=None).as_guess()
    studio.rehearse("<h1>Welcome home</h1>", replace(case, steps=(goto, *case.steps[1:])))
    assert studio.case.steps[0].argument == "/AllPages"


@pytest.mark.parametrize(
    ("text", "is_address"), [("v1.9.8.2", False), ("2.0.14.1", False), ("10.0.0.2", True)]
)
def test_a_version_is_no_address(text, is_address):
    assert bool(find_address(text)) == is_address


def test_a_link_that_one_page_shows_is_not_the_bar():
    home = with_a_bar("Welcome")
    assert not bar_in(home, home, home, with_a_bar("https://docs.example.org/start"), home, home, home)


def test_a_bare_host_with_no_room_for_the_browsers_buttons_is_a_files_name():
    assert bar_in(with_a_bar("shop.db"))
    assert not bar_in(with_a_bar("shop.db")[:, 118:])


@pytest.mark.parametrize(
    "text",
    [
        "file:///D:/Study/login/index.html#",
        "①File|C:/Users/sam/Desktop/menu%20two/index.html",
        "FileC:/Users/sam/index.html",
        "Arquivo|/home/sam/imc/index.html",
    ],
)
def test_a_local_file_is_an_address_without_a_path(text):
    found = find_address(text)
    assert (found.start, found.path, found.is_sure) == (0, "", True)


def test_a_path_on_a_host_is_no_local_file():
    assert find_address("localhost/home/sam/index.html").path == "/home/sam/index.html"


def drawn_on(picture, *texts, ground=None):
    image = Image.fromarray(picture)
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("LiberationSans-Regular.ttf", 13)
    if ground:
        draw.rectangle(ground, fill=200)
    for place, text in texts:
        draw.text(place, text, fill=30, font=font)
    return np.asarray(image)


def test_the_bar_is_found_below_many_tabs():
    picture = np.hstack([with_a_bar("localhost:8000/orders"), np.tile(with_a_bar("")[:, -1:], 1500)])
    assert bar_in(drawn_on(picture, *(((10 + 90 * tab, 12), "Mail") for tab in range(17))))


@pytest.mark.parametrize(("end", "is_a_taskbar"), [("18:28", True), ("Imprint", False)])
def test_a_strip_with_a_clock_is_no_part_of_the_page(end, is_a_taskbar):
    picture = drawn_on(with_a_bar("localhost:8000/orders"), ((630, 272), end), ground=(0, 260, 700, 300))
    page = find_window(engine_for(Ocr()), FrameStore.of([(0, picture)]), [None]).page
    assert page.bottom == pytest.approx(260 if is_a_taskbar else 300, abs=2)


def test_a_video_that_begins_on_black_has_its_bar():
    picture = with_a_bar("localhost:8000/orders")
    store = store_of([(0.0, np.zeros_like(picture)), (0.4, picture), (0.8, picture)])
    assert store.times[0] == 0 and find_window(engine_for(Ocr()), store, [None]).bar


def test_a_link_to_a_page_that_looks_the_same_is_followed_if_the_address_changes(studio):
    books = """<h1>Books</h1><p><a href=/newest>Newest</a>
        <p><button onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>"""
    film = studio.film(books)
    studio.site.pages["/newest"] = studio.site.pages["/"]
    film.do("click", "a")
    followed_at = film.last_shot.at
    film.path = lambda keyframe: "/newest" if keyframe.at >= followed_at else "/"
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: link, name: Newest}"


@pytest.mark.parametrize(
    ("text", "is_address"), [("notes.pdf", False), ("map.png", False), ("sklep.pl", True)]
)
def test_a_files_name_is_no_host(text, is_address):
    assert bool(find_address(text)) == is_address
