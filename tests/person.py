"""A person at a visible browser, who answers the helper's questions with a real mouse and keyboard."""

from __future__ import annotations

import shutil
import time
from contextlib import contextmanager

import pytest

from pytest_autotestai.rehearsal.assist.window import Window
from tests.studio import PASSING_TIMEOUT_MS, SIZE
from tools.filming.framing import Framing
from tools.filming.screen import virtual_screen

PATIENCE_S = 40
_CORNER = "[screenX + (outerWidth - innerWidth) / 2, screenY + outerHeight - innerHeight - (outerWidth - innerWidth) / 2]"


class Person:
    """A test's script is a generator. It yields to let the rehearsal go on until the helper asks anew."""

    def __init__(self, screen):
        self.screen, self.questions = screen, []

    @contextmanager
    def following(self, script):
        self._script, self._is_asked = script(), False
        begin, ask, reply = Window.__init__, Window.ask, Window.reply

        def beginning(window, app, video):
            begin(window, app, video)
            self.app, self.helper = app, window.page

        def asking(window, question, *more):
            ask(window, question, *more)
            self.questions.append(question)
            self._is_asked, self._since = True, time.monotonic()

        def replying(window):
            if self._is_asked:
                self._is_asked = False
                assert next(self._script, "done") != "done", f"One more question: {self.question}"
            assert time.monotonic() < self._since + PATIENCE_S, f"No answer came to {self.question}"
            return reply(window)

        with pytest.MonkeyPatch.context() as patch:
            for name, hook in {"__init__": beginning, "ask": asking, "reply": replying}.items():
                patch.setattr(Window, name, hook)
            yield
        assert next(self._script, "done") == "done", "A question did not come"

    @property
    def question(self):
        return self.questions[-1]

    @property
    def labels(self):
        return [button.label for button in self.question.buttons]

    def move_to(self, selector):
        self._move_to(self.app.locator(selector))

    def click(self, selector, *how):
        self.move_to(selector)
        self.screen.xdotool("click", *(how or [1]))

    def drag(self, selector, to):
        self.move_to(selector)
        self.screen.xdotool("mousedown", 1)
        self.move_to(to)
        self.screen.xdotool("mouseup", 1)

    def type(self, selector, text):
        self.click(selector)
        self.app.wait_for_function("() => document.activeElement !== document.body")
        self.screen.xdotool("type", text)

    def press(self, *keys):
        self.screen.xdotool("key", "--delay", 150, *keys)

    def answer(self, label, text=None):
        form = self.helper.locator("form", has=self.helper.get_by_role("button", name=label))
        if text is not None:
            self._move_to(form.locator("input"))
            self.screen.xdotool("click", 1, "type", text)
        self._move_to(form.locator("button"))
        self.screen.xdotool("click", 1)

    def press_in_the_helper(self, key):
        self._move_to(self.helper.locator("h1"))
        self.screen.xdotool("click", 1, "key", key)

    def _move_to(self, element):
        """A window that has just opened or moved may not take the mouse yet."""
        for nudge in range(100):
            box, (left, top) = element.bounding_box(), element.page.evaluate(_CORNER)
            x, y = left + box["x"] + min(box["width"] / 2, 30), top + box["y"] + box["height"] / 2
            self.screen.xdotool("mousemove", round(x) + nudge % 2, round(y))
            element.page.wait_for_timeout(60)
            if element.evaluate("(element) => element.matches(':hover')") and nudge:
                return
        pytest.fail(f"The mouse does not get to {element}")


class PersonInTheStudio(Person):
    def __init__(self, screen, browser, studio):
        super().__init__(screen)
        self._browser, self._studio = browser, studio

    def rehearse(self, script, html=None, case=None):
        with self.following(script), pytest.MonkeyPatch.context() as patch:
            patch.setattr(self._studio, "_new_page", self._visible_page)
            return self._studio.rehearse(html, case, assisted=True)

    def _visible_page(self):
        context = self._browser.new_context(viewport={"width": SIZE[0], "height": SIZE[1]})
        context.set_default_timeout(PASSING_TIMEOUT_MS)
        return context.new_page()


@pytest.fixture(scope="module")
def desktop(playwright):
    with virtual_screen(Framing(width=1810, height=870)) as screen:
        program = shutil.which("chromium")
        quiet = ["--autofill-server-url=data:,", "--component-updater=url-source=data:,"]
        with playwright.chromium.launch(
            executable_path=program, headless=False, env=screen.environment, args=quiet
        ) as browser:
            yield screen, browser


@pytest.fixture
def person(desktop, studio):
    yield PersonInTheStudio(*desktop, studio)
    for context in desktop[1].contexts:
        context.close()
