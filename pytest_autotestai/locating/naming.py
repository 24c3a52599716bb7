"""Names a live element as a reviewer would: by what people see first, by CSS or position last."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any, TypedDict

from playwright.sync_api import ElementHandle, Page

from pytest_autotestai.cases.model import Target
from pytest_autotestai.geometry import Point
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.locating.volatile import as_pattern, volatile_spans
from pytest_autotestai.replay.targets import locate
from pytest_autotestai.secrecy.spellings import gives_away

MAX_NAME_CHARS = 80  # a longer name is a whole card's content, and changes with it
LARGEST_AREA = 1 / 3  # of the window; to ignore more would hide the results of a flow
_ITEM_ROLES = ("row", "listitem", "article", "columnheader", "option", "treeitem", "tab")
_AREA_ROLES = (
    *(
        "dialog",
        "alertdialog",
        "alert",
        "menu",
        "listbox",
        "tabpanel",
        "tablist",
        "toolbar",
        "search",
        "form",
    ),
    *(
        "group",
        "radiogroup",
        "region",
        "navigation",
        "banner",
        "contentinfo",
        "complementary",
        "table",
        "main",
    ),
)
_ICON_GLYPH = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_NAMES = re.compile(r"(?!\d+ [a-z]).*[^\W\d]")  # has a letter, and is no count such as "130 rows"
_TRAITS = files(__package__).joinpath("traits.js").read_text("utf-8")
# A text's match may be a span inside the element; a click on it is a click on the element.
_FIND = """(matches, [wanted, orInside]) => {
  const takesClicks = (el) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    const top = el.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
    return !top || (el.closest("a, button") ?? el).contains(top);
  };
  // A row may open where its title leads elsewhere.
  const leadsElsewhere = (el) => {
    const link = el.closest("a[href]:not([href^='#'])");
    return link && !link.contains(wanted) && link.innerText?.trim() !== wanted.innerText?.trim();
  };
  const isPart = (el) => wanted.contains(el) && takesClicks(el) && !leadsElsewhere(el);
  const isIt = (el) => el === wanted || (orInside && isPart(el));
  return [matches.length, matches.findIndex(isIt)];
}"""
_SHARES_OF_THE_WINDOW = (
    "all => all.map((el) => (el.clientWidth * el.clientHeight) / innerWidth / innerHeight)"
)
_NEXT_NEAREST = """(matches, own) => {
  const others = matches.filter((el) => !own.contains(el) && !el.contains(own));
  let around = own.parentElement;
  while (around && !others.some((el) => around.contains(el))) around = around.parentElement;
  return around ? others.filter((el) => around.contains(el)).length : 0;
}"""


class _Container(TypedDict):
    role: str
    name: str
    texts: list[str]
    test_id: str
    css: list[str]


class _Traits(_Container):
    wording: str  # the name without that of an icon, which may turn into a spinner
    label: str
    placeholder: str
    title: str
    alt: str
    tag: str
    prompt: str  # the first entry of a list, such as "Choose a country"
    containers: list[_Container]  # innermost first
    neighbours: list[str]  # nearest first


def name_element(
    page: Page,
    handle: ElementHandle,
    element: Element,
    typed: Sequence[str] = (),
    secrets: Sequence[str] = (),
) -> Target | None:
    """The best target that finds this element and no other; None if it is not visible."""
    target = _Namer(page, handle, element, typed, secrets).name()
    return target and replace(target, frame=element.frame)


def names_by_words(
    page: Page, handle: ElementHandle, element: Element, typed: Sequence[str], secrets: Sequence[str]
) -> list[Target]:
    """Every target that finds it by its own words alone, the best first."""
    names = _Namer(page, handle, element, typed, secrets).by_words_alone()
    return [replace(each, frame=element.frame) for each in names]


def name_area(page: Page, spot: Point) -> Target | None:
    handle = page.evaluate_handle("([x, y]) => document.elementFromPoint(x, y)", list(spot)).as_element()
    return name_area_around(page, handle) if handle else None


def name_area_around(
    page: Page, handle: ElementHandle, measure: str = _SHARES_OF_THE_WINDOW
) -> Target | None:
    """The smallest part around an element that has markup of its own, whatever text it holds."""
    traits: _Traits = handle.evaluate(_TRAITS)
    for part in (traits, *traits["containers"]):
        test_id = [Target(test_id=part["test_id"])] if part["test_id"] else []
        for target in (*test_id, *(Target(css=css) for css in part["css"])):
            shares = locate(page, target).evaluate_all(measure)
            if len(shares) != 1:
                continue
            own = Target(css=traits["tag"], within=target)
            if part is not traits and len(narrow := locate(page, own).evaluate_all(measure)) == 1:
                target, shares = own, narrow
            return target if shares[0] <= LARGEST_AREA else None
    return None


def is_brittle(target: Target) -> bool:
    """Whether the target depends on the page's markup or on the order of its elements."""
    return (
        target.css is not None or target.nth is not None or bool(target.within and is_brittle(target.within))
    )


def _public(traits: Any, secrets: Sequence[str]) -> Any:
    """Without the texts that hold a secret. Once one is cut to a pattern, that can no longer be told."""
    if isinstance(traits, dict):
        return {key: _public(each, secrets) for key, each in traits.items()}
    if isinstance(traits, list):
        return [kept for each in traits if (kept := _public(each, secrets)) or not each]
    return "" if isinstance(traits, str) and gives_away(traits, secrets) else traits


class _Namer:
    def __init__(
        self,
        page: Page,
        handle: ElementHandle,
        element: Element,
        typed: Sequence[str],
        secrets: Sequence[str],
    ) -> None:
        self._page, self._handle, self._typed, self._frame = page, handle, typed, element.frame
        self._clicked = element.kind in ("control", "plain", "label")
        self._is_pressed = element.kind in ("control", "toggle")
        self._traits: _Traits = _public(handle.evaluate(_TRAITS), secrets)
        self._found: dict[Target, tuple[int, int]] = {}

    def name(self) -> Target | None:
        for target in self._proposals():
            if self._find(target) == (1, 0):
                return target
        for target in (*self._by_words(), *self._by_markup(), Target(css=self._traits["tag"])):
            if self._find(target)[1] >= 0:
                anchored = self._anchored(target)
                count, place = self._find(anchored)
                return replace(anchored, nth=place if count > 1 else None)
        return None

    def _anchored(self, target: Target) -> Target:
        """Within the nearest container that has a name of its own, so that less can shift its position."""
        for container in self._traits["containers"]:
            for css in container["css"]:
                within = Target(css=css)
                if self._find(within)[0] == 1 and self._find(replace(target, within=within))[1] >= 0:
                    return replace(target, within=within)
        return target

    def by_words_alone(self) -> list[Target]:
        return [target for target in self._by_words() if self._find(target) == (1, 0)]

    def _find(self, target: Target) -> tuple[int, int]:
        """How many elements match, and which of them is ours (-1 for none)."""
        if target not in self._found:
            matches = locate(self._page, replace(target, frame=self._frame))
            count, place = matches.evaluate_all(_FIND, [self._handle, self._clicked])
            self._found[target] = count, place
        return self._found[target]

    def _proposals(self) -> Iterator[Target]:
        traits = self._traits
        is_cell = any(container["role"] == "row" for container in traits["containers"])
        for target in self._by_words():
            if not (is_cell and target.text) or _NAMES.match(target.text):  # another row may get its number
                yield target
        shared = [target for target in self._by_words() if self._find(target)[1] >= 0][:1]
        if traits["role"] and not shared:
            shared.append(Target(role=traits["role"]))
        for target in shared:
            yield from self._narrowed(target)
        if traits["test_id"]:
            yield Target(test_id=traits["test_id"])
            yield from self._narrowed(Target(test_id=traits["test_id"]))
        yield from shared
        yield from self._by_markup()
        bare = shared or [*self._by_markup(), Target(css=traits["tag"])][:1]
        if not shared:
            yield from self._narrowed(bare[0])
        for container in traits["containers"]:
            yield from (replace(bare[0], within=Target(css=css)) for css in container["css"][:2])

    def _kept_to_its_dialog(self, target: Target) -> Iterator[Target]:
        """Until a dialog has opened, the like elements that it hides would match."""
        dialog = next((each for each in self._traits["containers"] if each["role"].endswith("dialog")), None)
        if dialog and not self._frame:
            role: Any = target.role
            likes = self._page.get_by_role(role, name=target.name, exact=True, include_hidden=True)
            if likes.visible.count() > self._find(target)[0] == 1:
                yield replace(target, within=Target(role=dialog["role"]))

    def _by_words(self) -> Iterator[Target]:
        traits = self._traits
        role, name = traits["role"], " ".join(_ICON_GLYPH.sub(" ", traits["wording"]).split())
        has_icon = name != traits["name"]  # its label or character, which nobody sees as text
        if not self._clicked:
            if self._is_steady(traits["label"]):
                yield Target(label=traits["label"])
            if self._is_steady(traits["placeholder"]):
                yield Target(placeholder=traits["placeholder"])
        if role and has_icon and self._is_steady(name):
            yield Target(role=role, has_text=name)
        elif role and 0 < len(name) <= MAX_NAME_CHARS:
            yield from (Target(role=role, name_pattern=pattern) for pattern in self._patterns(name))
            yield from self._kept_to_its_dialog(Target(role=role, name=name))
            yield Target(role=role, name=name)
        for text in traits["texts"] if self._clicked else ():
            if 0 < len(text) <= MAX_NAME_CHARS:
                yield from (Target(text_pattern=pattern) for pattern in self._patterns(text))
                yield Target(text=text)
        if self._clicked and self._is_steady(traits["label"]):
            yield Target(label=traits["label"])
        if self._is_steady(traits["title"]):
            yield Target(title=traits["title"])
        if self._is_steady(traits["alt"]):
            yield Target(alt=traits["alt"])

        if self._naming([traits["prompt"]]):
            yield Target(role=role, has_text=traits["prompt"])

    def _by_markup(self) -> Iterator[Target]:
        return (Target(css=css) for css in self._traits["css"])

    def _narrowed(self, target: Target) -> Iterator[Target]:
        containers = self._traits["containers"]
        for item in [container for container in containers if container["role"] in _ITEM_ROLES][:2]:
            for text in self._naming(item["texts"]):
                yield replace(target, within=Target(role=item["role"], has_text=text))
        for area in containers:
            if area["role"] in _AREA_ROLES and area["role"] != "main":
                name = area["name"] if self._is_steady(area["name"]) else None
                if name or target != Target(role=target.role):
                    yield replace(target, within=Target(role=area["role"], name=name))
        is_unsafe = self._would_move_on(target)
        for text in self._naming(self._traits["neighbours"]):
            classes = (css for container in containers if is_unsafe for css in container["css"] if "." in css)
            yield from (replace(target, within=Target(css=css, has_text=text)) for css in list(classes)[:8])
            yield from [] if is_unsafe else [replace(target, near=text)]
        for container in containers:
            if container["test_id"]:
                yield replace(target, within=Target(test_id=container["test_id"]))
        yield replace(target, within=Target(role="main"))

    def _would_move_on(self, target: Target) -> bool:
        """Whether `near` would find exactly one other row's control, should this row lose its own."""
        matches = locate(self._page, replace(target, frame=self._frame))
        return self._is_pressed and matches.evaluate_all(_NEXT_NEAREST, self._handle) == 1

    def _naming(self, texts: list[str]) -> list[str]:
        """The texts that can stand for their surroundings; numbers, prices and dates can't."""
        return [text for text in texts if self._is_steady(text) and _NAMES.match(text)]

    def _patterns(self, text: str) -> list[str]:
        """A pattern that lets counts and dates vary, if the text has any, and words besides."""
        spans = volatile_spans(text, self._typed, badges=True)
        has_words = sum(end - start for start, end, _ in spans) < len(text) - 2
        return [as_pattern(text, spans)] if spans and has_words else []

    def _is_steady(self, text: str) -> bool:
        return 0 < len(text) <= MAX_NAME_CHARS and not volatile_spans(text, self._typed)
