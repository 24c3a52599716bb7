"""How a rehearsal judges the live app, and how it gets over a reader's mistakes.

The footage is made of screenshots, with its words taken from the DOM, so each test says exactly what
the reader saw and missed. tests/test_controls.py takes real videos through the same code.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
import pytest
from playwright.sync_api import Browser, Page

from pytest_autotestai.cases.describe import describe
from pytest_autotestai.cases.model import Case, Recording, Step, Target
from pytest_autotestai.drafting.draft import draft_case
from pytest_autotestai.errors import RehearsalStopped
from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.locating.snapshot import take_snapshot
from pytest_autotestai.reading.footage import Footage
from pytest_autotestai.reading.model import Action, Keyframe, Line, Reading, Word
from pytest_autotestai.reading.pixels import Picture
from pytest_autotestai.rehearsal import keyboard
from pytest_autotestai.rehearsal.changes import change_between
from pytest_autotestai.rehearsal.dates import NativeValue, native_value
from pytest_autotestai.rehearsal.rehearse import rehearse
from pytest_autotestai.rehearsal.spelling import Spelling
from pytest_autotestai.rehearsal.video import Video
from pytest_autotestai.replay.player import Player
from pytest_autotestai.replay.secrets import secrets_of
from pytest_autotestai.replay.verbs import Hands
from pytest_autotestai.runs.log import RunLog
from pytest_autotestai.runs.records import RunRecord

if TYPE_CHECKING:
    from conftest import Site

SIZE = 800, 600
STYLE = "<style>body {font: 16px sans-serif; margin: 30px} td, p, label {padding: 8px}</style>"


def order_form(answer: str) -> str:
    return f"""<h1>Place an order</h1>
        <p><label>Customer <input id=customer></label>
        <p><label><input type=checkbox id=gift> Wrap as a gift</label>
        <p><label>Delivery <select id=speed><option>Standard<option>Express</select></label>
        <p><button onclick="fetch(`/order?${{gift.checked}},${{speed.value}}`);
            out.innerText = `{answer}`">Send</button>
        <p id=out role=status>"""


def rows(*names: str) -> str:
    cells = (
        f"""<tr><td width=500>{name}<td>In stock
            <td><button onclick="out.innerText = 'Removed {name}'">Remove</button>"""
        for name in names
    )
    return f"<h1>Furniture</h1><table>{''.join(cells)}</table><p id=out role=status>"


class Screenshots(Footage):
    def __init__(self, page: Page) -> None:
        self._page = page
        self._shots: list[tuple[Picture, tuple[Line, ...]]] = []
        self._actions: list[Action] = []
        self._first = self._shoot()

    def do(
        self, verb: str, selector: str, value: str = "", *, read_as: str | None = "", **slips: Any
    ) -> None:
        """Act in the page. `read_as` is the verb that the reader reports, or None if it misses the action."""
        element = self._page.locator(selector)
        element.hover()
        place = element.bounding_box()
        assert place
        before = self._shoot()
        if verb == "rightclick":
            element.click(button="right")
        elif verb == "upload":
            element.set_input_files({"name": value, "mimeType": "text/plain", "buffer": b"filmed"})
        else:
            getattr(element, {"select": "select_option"}.get(verb, verb))(*([value] if value else []))
        after = self._shoot()
        point = Point(place["x"] + min(place["width"] / 2, 20), place["y"] + place["height"] / 2)
        changed = () if verb == "hover" else (Box(0, 0, *SIZE),)
        action = Action(
            read_as or verb,
            before.at + 0.1,
            before.at + 0.2,
            before,
            after,
            point,
            value=value,
            changed=changed,
        )
        if read_as is not None:
            self._actions.append(replace(action, **slips))

    def draft(self) -> Case:
        last = self._shoot()
        self.reading = Reading(
            SIZE, last.at, Box(0, 0, *SIZE), 1.0, "/", "/", self._first, last, tuple(self._actions)
        )
        return draft_case(self.reading, Recording("flow.mp4", "0"), "flow")

    def grey(self, keyframe: Keyframe, box: Box | None = None) -> Picture:
        return self._shots[keyframe.frame][0][(box or Box(0, 0, *SIZE)).slices]

    def photos(self, keyframes: list[Keyframe]) -> list[Picture]:
        return [self.picture(keyframe) for keyframe in keyframes]

    def lines(self, keyframe: Keyframe, within: Box | None = None) -> tuple[Line, ...]:
        return self._shots[keyframe.frame][1]

    def _shoot(self) -> Keyframe:
        picture = cv2.imdecode(np.frombuffer(self._page.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
        shown = [word for word in take_snapshot(self._page).words if word.sight == "shown"]
        runs = [
            tuple(Word(w.text, w.box) for w in run)
            for _, run in groupby(shown, lambda w: (w.passage, w.box.y))
        ]
        lines = [
            Line(" ".join(w.text for w in run), Box.around(w.box for w in run), run, 1.0) for run in runs
        ]
        self._shots.append((picture, tuple(lines)))
        return Keyframe(len(self._shots) - 1, len(self._shots) * 0.5)


class Studio:
    def __init__(self, new_page: Callable[[], Page], site: Site, folder: Path) -> None:
        self._new_page, self.site, self.folder = new_page, site, folder

    def film(self, html: str) -> Screenshots:
        self.site.pages["/"] = STYLE + html
        page = self._new_page()
        page.goto(self.site.url)
        self._footage = Screenshots(page)
        return self._footage

    def rehearse(self, html: str | None = None, case: Case | None = None) -> list[str]:
        """In the app that was filmed, unless `html` replaces it."""
        self.case = case or self._footage.draft()
        self.site.requests.clear()
        if html is not None:
            self.site.pages["/"] = STYLE + html
        self.page = self._new_page()
        player = Player(
            Hands(self.page, self.site.url, 5000, self.folder), secret_steps=list(self.case.steps)
        )
        log = RunLog(RunRecord(self.folder), takes_pictures=False)
        log.secrets = secrets_of(self.case.steps)
        rehearse(player, self.case, self._footage, log=log, shown=str, save=self._save)
        return [describe(step) for step in self.case.steps[1:]]

    def stop(self, html: str | None = None) -> str:
        with pytest.raises(RehearsalStopped) as stopped:
            self.rehearse(html)
        assert self.case.holds_guesses
        assert self.case.confidence == "low"
        return str(stopped.value)

    def _save(self, case: Case, rivals: list[Step]) -> None:
        self.case, self.rivals = case, rivals


@pytest.fixture
def studio(browser: Browser, site: Site, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Studio]:
    monkeypatch.setattr(keyboard, "settle_value", lambda field, action, *_: Spelling(action.value, True, ""))
    with ExitStack() as contexts:

        def new_page() -> Page:
            context = contexts.enter_context(
                browser.new_context(viewport={"width": SIZE[0], "height": SIZE[1]})
            )
            context.set_default_timeout(5000)
            return context.new_page()

        yield Studio(new_page, site, tmp_path)


def film_order(studio: Studio, answer: str = "Order saved for ${customer.value}") -> None:
    film = studio.film(order_form(answer))
    film.do("fill", "#customer", "Ada Lovelace")
    film.do("click", "button")


def test_a_draft_is_bound_in_a_restyled_app(studio: Studio) -> None:
    film_order(studio)
    restyled = "<p>A fresh look</p><style>body {font: 19px serif}</style>" + order_form(
        "Order saved for ${customer.value}"
    )
    assert studio.rehearse(restyled) == [
        'fill {label: Customer} with "Ada Lovelace"',
        "click {role: button, name: Send}",
        "expect {text: Order saved for Ada Lovelace}",
    ]
    assert (studio.case.confidence, studio.case.review, studio.case.holds_guesses) == ("high", (), False)


@pytest.mark.parametrize(
    ("filmed", "live"),
    [
        ("Order saved", "Error: try again"),
        ("Your total is $43.50", "Your total is $14.50"),
        ("Successfully ordered 2 items", "Successfully ordered 3 items"),
        ("The order for this customer was accepted today", "The order for this customer was declined today"),
    ],
)
def test_another_result_is_never_learned(studio: Studio, filmed: str, live: str) -> None:
    film_order(studio, filmed)
    message = studio.stop(order_form(live))
    assert filmed in message
    assert "s into the video" in message
    assert not any(live in describe(step) for step in studio.case.steps)
    assert describe(studio.case.steps[1]) == 'fill {label: Customer} with "Ada Lovelace"'
    assert all(str(studio.folder / name) in message for name in ("video.jpg", "app.jpg"))


def test_ids_and_dates_may_differ_and_are_not_expected(studio: Studio) -> None:
    film_order(studio, "We have received your order #17 on 2026-03-04")
    steps = studio.rehearse(order_form("We have received your order #204 on 2027-11-30"))
    assert steps[-1] == "expect {contains: We have received your order}"


def test_a_video_that_ends_in_an_error_goes_under_review(studio: Studio) -> None:
    film_order(studio, "Error: the order failed")
    studio.rehearse()
    assert "seems to end in an error" in studio.case.review[0].why


def test_a_rehearsal_that_meets_its_own_result_says_so(studio: Studio) -> None:
    film_order(studio)
    assert "own result" in studio.stop(order_form("That name already exists"))


def test_a_second_rehearsal_goes_on_from_the_verified_steps_and_a_persons_own(studio: Studio) -> None:
    film_order(studio)
    studio.stop(order_form("Service is down"))
    goto, fill, *rest = studio.case.steps
    edited = replace(studio.case, steps=(goto, Step("hover", Target(plain="Place an order")), fill, *rest))
    steps = studio.rehearse(order_form("Order saved for ${customer.value}"), edited)
    assert (steps[0], steps[-1]) == ('hover "Place an order"', "expect {text: Order saved for Ada Lovelace}")
    assert (studio.case.confidence, studio.case.review) == ("high", ())


def test_a_value_in_doubt_stays_a_guess(studio: Studio, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(keyboard, "settle_value", lambda *_: Spelling("Ada Lovelace", False, "It is blurred"))
    film_order(studio, "Order saved")
    assert "delete the step's `guess` line" in studio.stop()
    assert [step.is_guess for step in studio.case.steps] == [False, True, False, False]


def test_a_row_is_found_by_its_own_words_when_the_order_has_changed(studio: Studio) -> None:
    studio.film(rows("Lamp", "Desk", "Chair", "Shelf")).do("click", "tr:nth-child(2) button")
    steps = studio.rehearse(rows("Lamp", "Chair", "Shelf", "Desk"))
    assert steps[0] == "click {role: button, name: Remove, within: {role: row, has_text: Desk}}"


def test_another_row_is_not_touched_when_the_filmed_one_is_gone(studio: Studio) -> None:
    studio.film(rows("Lamp", "Desk", "Chair", "Shelf")).do("click", "tr:nth-child(2) button")
    studio.stop(rows("Lamp", "Sofa", "Chair", "Shelf"))
    assert studio.page.get_by_text("Removed").count() == 0


def test_another_button_in_the_same_place_is_not_clicked(studio: Studio) -> None:
    film_order(studio)
    studio.stop(order_form("Done").replace("Send", "Abort"))
    assert not any(path.startswith("/order") for path in studio.site.requests)


def test_missed_typing_stops_the_rehearsal_before_the_form_is_sent(studio: Studio) -> None:
    film = studio.film(order_form("Order saved"))
    film.do("fill", "#customer", "Ada Lovelace", read_as=None)
    film.do("click", "button")
    assert "Add a `fill` step" in studio.stop()
    assert not any(path.startswith("/order") for path in studio.site.requests)


def test_a_missed_tick_and_a_missed_choice_are_added(studio: Studio) -> None:
    film = studio.film(order_form("Order saved"))
    film.do("fill", "#customer", "Ada Lovelace")
    film.do("check", "#gift", read_as=None)
    film.do("select", "#speed", "Express", read_as=None)
    film.do("click", "button")
    studio.rehearse()
    assert "/order?true,Express" in studio.site.requests
    assert studio.case.confidence != "high"


def test_the_element_decides_what_a_click_was(studio: Studio) -> None:
    film = studio.film(order_form("Order saved"))
    film.do("click", "h1")
    film.do("click", "#customer")
    film.do("hover", "#gift", read_as="check")
    film.do("select", "#speed", "Express", read_as="click")
    film.do("click", "button")
    assert [step.split()[0] for step in studio.rehearse()] == ["select", "click", "expect"]
    assert "/order?false,Express" in studio.site.requests


def test_a_doubt_is_used_only_where_the_page_needs_it(studio: Studio) -> None:
    film = studio.film("""<h1>Settings</h1><p><a href=/elsewhere>Leave this page</a>
        <details><summary>Advanced</summary>
        <button onclick="out.innerText = 'The cache is empty'">Clear cache</button>
        </details><p id=out>""")
    film.do("hover", "a", read_as="click", likely=False)
    film.do("click", "summary", likely=False)
    film.do("click", "button")
    assert studio.rehearse() == [
        "click {text: Advanced}",
        "click {role: button, name: Clear cache}",
        "expect {text: The cache is empty}",
    ]


def test_a_pause_on_a_link_that_was_read_as_a_click_does_not_leave_the_page(studio: Studio) -> None:
    film = studio.film("<p><a href=/elsewhere>Leave this page</a>" + order_form("Order saved"))
    film.do("hover", "a", read_as="click", changed=(Box(30, 30, 90, 20),))
    film.do("click", "button")
    assert studio.rehearse()[0] == "click {role: button, name: Send}"
    assert "/elsewhere" not in studio.site.requests


def test_a_control_that_only_hovering_reveals_gets_its_hover(studio: Studio) -> None:
    hidden = "<style>tr:not(:hover) button {visibility: hidden}</style>"
    film = studio.film(hidden + rows("Lamp", "Desk").replace("In stock", ""))
    film.do("hover", "text=Desk", read_as=None)
    film.do("click", "tr:nth-child(2) button")
    assert studio.rehearse()[:2] == ["hover {text: Desk}", "click {role: button, name: Remove}"]


def test_a_step_is_held_back_until_a_late_redraw_is_over(studio: Studio) -> None:
    html = """<h1>Reports</h1><button id=load>Load figures</button><p id=state>Nothing yet</p>
        <button onclick="out.innerText = 'Exported: ' + state.innerText">Export</button><p id=out>
        <script>load.onclick = () => setTimeout(() => state.innerText = 'Figures are ready', DELAY)
        </script>"""
    film = studio.film(html.replace("DELAY", "0"))
    film.do("click", "#load")
    film.do("click", "text=Export")
    assert studio.rehearse(html.replace("DELAY", "700"))[1] == "expect {text: Figures are ready}"


def test_a_secret_that_the_app_repeats_stays_out_of_the_case_and_the_message(
    studio: Studio, monkeypatch: pytest.MonkeyPatch
) -> None:
    html = """<h1>Sign in here</h1><label>Password <input type=password id=word></label>
        <button onclick="out.innerText = `ANSWER`">Enter</button><p id=out class=CLASS>"""
    film = studio.film(html.replace("ANSWER", "Welcome back"))
    film.do("fill", "#word", "hunter2-secret")
    film.do("click", "button")
    goto, fill, *rest = (draft := film.draft()).steps
    steps = goto, replace(fill, value=None, secret="PASSWORD").as_guess(), *rest
    monkeypatch.setenv("PASSWORD", "hunter2-secret")
    with pytest.raises(RehearsalStopped, match=r"Wrong: \*\*\*") as stopped:
        studio.rehearse(
            html.replace("ANSWER", "Wrong: ${word.value}").replace("CLASS", "error"),
            replace(draft, title="Sign in", steps=steps),
        )
    assert "hunter2" not in f"{stopped.value}{studio.case}"
    box = studio.page.locator("#out").bounding_box()
    assert box
    assert cv2.imread(str(studio.folder / "app.jpg"))[int(box["y"]) + 15, 50:250].std(axis=0).max() < 3


@pytest.mark.parametrize(
    ("shown", "input_type", "month_first", "expected"),
    [
        ("03/04/2026", "date", True, NativeValue("2026-03-04", "2026-04-03")),
        ("03/04/2026", "date", False, NativeValue("2026-04-03", "2026-03-04")),
        ("25/04/2026", "date", True, NativeValue("2026-04-25")),
        ("03.04.2026", "date", True, NativeValue("2026-04-03")),
        ("2026/03/04", "date", True, NativeValue("2026-03-04")),
        ("03/04/yyyy", "date", True, None),
        ("12:05 AM", "time", True, NativeValue("00:05")),
        ("04/25/2026, 01:30 PM", "datetime-local", True, NativeValue("2026-04-25T13:30")),
    ],
)
def test_a_shown_date_becomes_a_native_value(
    shown: str, input_type: str, month_first: bool, expected: NativeValue | None
) -> None:
    assert native_value(shown, input_type, month_first=month_first) == expected


def test_a_list_that_the_page_draws_is_clicked_where_it_takes_clicks(studio: Studio) -> None:
    film = studio.film("""<h1>Paint shop</h1><p>Colour</p>
        <div class=picker style="cursor: pointer; position: relative; width: 200px"
            onclick="menu.hidden = false">
            <input readonly style="opacity: 0; position: absolute; inset: 0">
            <span style="pointer-events: none">Please select</span></div>
        <div id=menu hidden
            onclick="out.innerText = 'You chose ' + event.target.innerText; menu.hidden = true">
            <p style="cursor: pointer">Crimson</p><p style="cursor: pointer">Indigo</p></div><p id=out>""")
    film.do("click", ".picker")
    film.do("click", "text=Indigo")
    assert studio.rehearse()[1:] == ["click {text: Indigo}", "expect {text: You chose Indigo}"]


def test_a_doubtful_value_is_confirmed_by_its_echo(studio: Studio, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(keyboard, "settle_value", lambda *_: Spelling("Ada Lovelace", False, "It is blurred"))
    film_order(studio)
    studio.rehearse()
    assert studio.case.confidence == "high"


def test_a_missed_last_step_that_only_removes_something_stops_the_rehearsal(studio: Studio) -> None:
    film = studio.film("""<h1>Shopping list</h1><input id=item placeholder=Item>
        <button onclick="out.innerText = item.value; item.value = ''">Add</button>
        <p id=out onclick="out.innerText = ''">""")
    film.do("fill", "#item", "Fresh green apples")
    film.do("click", "button")
    film.do("click", "#out", read_as=None)
    assert "is gone" in studio.stop()


def test_a_form_in_a_frame_and_a_button_in_a_shadow_root(studio: Studio) -> None:
    studio.site.pages["/form"] = STYLE + order_form("Order saved for ${customer.value}")
    film = studio.film(
        """<h1>Our shop</h1><p id=host></p><iframe title=Order src=/form width=600 height=380 hidden></iframe>
        <script>host.attachShadow({mode: "open"}).innerHTML = "<button>Begin ordering</button>";
        host.onclick = () => document.querySelector("iframe").hidden = false</script>"""
    )
    film.do("click", "#host button")
    film.do("fill", "iframe >> internal:control=enter-frame >> #customer", "Ada Lovelace")
    film.do("click", "iframe >> internal:control=enter-frame >> button")
    assert studio.rehearse() == [
        "click {role: button, name: Begin ordering}",
        'fill {label: Customer, frame: {title: Order}} with "Ada Lovelace"',
        "click {role: button, name: Send, frame: {title: Order}}",
        "expect {text: Order saved for Ada Lovelace, frame: {title: Order}}",
    ]


def test_a_menu_that_only_a_right_click_opens(studio: Studio) -> None:
    film = studio.film(
        """<h1>Your files</h1><p oncontextmenu="menu.hidden = false; return false">Quarterly report</p>
        <button id=menu hidden onclick="out.innerText = 'Moved into the archive'">Archive this</button><p id=out>"""
    )
    film.do("rightclick", "text=Quarterly report", read_as="click")
    film.do("click", "#menu")
    assert studio.rehearse()[0] == "rightclick {text: Quarterly report}"


def test_an_app_under_a_prefix_gets_paths_from_its_base_url(studio: Studio) -> None:
    start = STYLE + "<h1>Our little shop</h1><a href=thanks>Finish shopping</a>"
    thanks = STYLE + "<h1>Thank you kindly</h1>"
    studio.site.pages |= {"/thanks": thanks, "/shop/": start, "/shop/thanks": thanks}
    studio.film(start).do("click", "a")
    studio.site.url += "/shop/"
    assert studio.rehearse()[-1] == 'expect_url "thanks"'
    assert studio.case.steps[0].argument == ""


def test_the_caret_is_not_taken_for_a_letter_that_nobody_typed(studio: Studio) -> None:
    html = order_form("Order saved")
    film = studio.film(html)
    film.do("fill", "#customer", "mugl")
    film._actions[-1] = replace(film._actions[-1], value="mug")
    film.do("click", "button")
    assert studio.rehearse()[0] == 'fill {label: Customer} with "mug"'


def test_an_upload_takes_the_file_that_lies_beside_the_recording(studio: Studio) -> None:
    film = studio.film(
        """<h1>Keep a document</h1><p><label>Document <input type=file
        onchange="out.innerText = `Stored ${this.files[0].name} safely`"></label><p id=out role=status>"""
    )
    film.do("upload", "input", "lease.txt", read_as="click")
    assert 'it uploads "lease.txt". Put that file beside the recording' in studio.stop()
    (studio.folder / "lease.txt").write_text("A lease")
    assert studio.rehearse() == [
        'upload {label: Document} with "lease.txt"',
        "expect {text: Stored lease.txt safely}",
    ]


def test_a_price_among_many_is_not_taken_for_the_result(studio: Studio) -> None:
    prices = "".join(f"<li>${number}2.00" for number in range(1, 8))
    html = f"""<h1>Our shop</h1><button onclick="out.hidden = false">Come in</button>
        <div id=out hidden><p role=status>Welcome back to us</p><ul>{prices}</ul></div>"""
    studio.film(html).do("click", "button")
    assert studio.rehearse()[1:] == ["expect {text: Welcome back to us}"]


@pytest.mark.parametrize(("estimated_on", "clicked"), [("text=Lamp", "/edit/desk"), ("button", "/archive")])
def test_with_no_pointer_the_status_bar_names_the_link_unless_a_button_was_used(
    studio: Studio, estimated_on: str, clicked: str
) -> None:
    done = STYLE + "<h1>That has worked nicely</h1>"
    studio.site.pages |= dict.fromkeys(("/edit/lamp", "/edit/desk", "/archive"), done)
    html = """<h1>Furniture</h1><table><tr><td width=300>Lamp<td><a href=/edit/lamp>Edit</a>
        <tr><td>Desk<td><a href=/edit/desk>Edit</a></table>
        <button onclick="location = '/archive'">Archive everything</button>"""
    film = studio.film(
        html + "<div style='position: fixed; bottom: 0; left: 0'>localhost:8000/edit/desk</div>"
    )
    place = film._page.locator(estimated_on).bounding_box()
    assert place
    film.do("click", "tr:nth-child(2) a", point=Point(place["x"] + 20, place["y"] + place["height"] / 2))
    studio.rehearse(html)
    assert [path for path in studio.site.requests if path.startswith(("/edit", "/archive"))] == [clicked]


def test_words_in_pictures_are_not_sought_in_the_page(studio: Studio) -> None:
    html = """<h1>Our gallery</h1><button onclick="out.hidden = false">Show posters</button>
        <div id=out hidden><p role=status>Newest posters</p>{}</div>"""
    poster = "".join(f"<p>Summer festival evening concert {word}" for word in ("tickets", "lineup", "venue"))
    studio.film(html.format(poster)).do("click", "button")
    assert studio.rehearse(html.format("<canvas width=600 height=300></canvas>"))[1:] == [
        "expect {text: Newest posters}"
    ]


def test_a_line_that_moves_and_turns_illegible_has_not_gone(studio: Studio) -> None:
    film = studio.film("""<h1>Notes</h1><button onclick="out.hidden = false">Begin</button>
        <p id=out hidden role=status>Started</p><p>Double-click every entry that needs editing</p>""")
    film.do("click", "button")
    picture, (*lines, hint) = film._shots[-1]
    smudged = replace(hint, text="Douecik evy enty tat neds edtng", words=(), confidence=0.2)
    film._shots[-1] = picture, (*lines, smudged)
    action = film._actions[-1]
    film.draft()
    assert change_between(Video(film, None), action.before, action.after).vanished == ()


def test_a_menu_that_hovering_opens_over_a_field_is_not_typed_text(studio: Studio) -> None:
    film = studio.film("""<h1>All your labels</h1>
        <button onmouseenter="menu.hidden = false" onclick="out.innerText = 'Everything is done'">Actions</button>
        <p><input aria-label=Search style="width: 300px; height: 30px">
        <span id=menu hidden style="margin-left: -290px">Create label</span><p id=out role=status>""")
    film.do("click", "button")
    picture, lines = film._shots[1]
    film._shots[0] = picture, lines  # the pointer is there from the start
    assert studio.rehearse()[-1] == "expect {text: Everything is done}"


def test_a_placeholder_is_never_typed(studio: Studio) -> None:
    film = studio.film(
        order_form("Order saved").replace("id=customer", "id=customer placeholder='Your name'")
    )
    film.do("fill", "#customer", "Ada Lovelace")
    film._actions[-1] = replace(film._actions[-1], value="Your name")
    film.do("click", "button")
    assert "placeholder was read" in studio.stop()


def test_a_box_that_juts_out_of_a_field_is_not_taken_for_the_field(studio: Studio) -> None:
    film = studio.film("""<h1>Your chores</h1><div style="position: relative">
        <input placeholder="What is to be done" style="width: 400px; height: 40px; padding-left: 60px">
        <input type=checkbox id=all aria-label=All onclick="out.innerText = 'Everything is finished'"
            style="position: absolute; left: 0; top: 8px; margin: 0; width: 40px; height: 40px"></div><p id=out>""")
    film.do("click", "#all", name="What is to be done")
    assert studio.rehearse()[0].startswith("check ")


SAVING = """<h1>Your orders</h1><script>const post = (path) => fetch(path, {method: "POST"})</script>
    <a href=#more onclick="post('/search'); more.hidden = false">Show more</a><p id=more hidden>Nothing more yet</p>
    <button onclick="post('/orders/17/save').then(() => out.innerText = 'We have your answer')">Save</button><p id=out>"""


@pytest.mark.parametrize(("status", "refused"), [(200, None), (422, 422)])
def test_a_write_is_noted_without_its_id_and_a_read_by_post_is_not(
    studio: Studio, status: int, refused
) -> None:
    studio.site.statuses |= {"/orders/17/save": status, "/search": 200}
    film = studio.film(SAVING)
    film.do("click", "a")
    film.do("click", "button")
    studio.rehearse()
    clicks = [(step.sends, step.refused) for step in studio.case.steps if step.verb == "click"]
    assert clicks == [(None, None), ("POST /orders/*/save", refused)]


def test_a_write_that_crashes_the_app_stops_the_rehearsal(studio: Studio) -> None:
    studio.site.statuses["/orders/17/save"] = 500
    studio.film(SAVING).do("click", "button")
    assert "POST /orders/*/save with status 500" in studio.stop()
