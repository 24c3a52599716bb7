"""What a reviewer can do with an element that they point at."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from pytest_autotestai.cases.describe import describe_target, quoted
from pytest_autotestai.cases.following import followed
from pytest_autotestai.cases.format.rendering import step_data, target_data, to_yaml
from pytest_autotestai.cases.model import Step, Target
from pytest_autotestai.cases.verbs import VERBS
from pytest_autotestai.errors import Refused
from pytest_autotestai.locating.pointing import BLANK, Replica
from pytest_autotestai.locating.snapshot import Element
from pytest_autotestai.secrecy.variables import PASSWORD

_KINDS_FOR = {
    **dict.fromkeys(("fill", "type"), ("field", "editor")),
    **dict.fromkeys(("check", "uncheck", "expect_checked", "expect_unchecked"), ("toggle",)),
    "select": ("select",),
}


@dataclass(frozen=True)
class Offer:
    group: str
    label: str
    action: str  # and `text`, as in an Edit
    text: str
    asks: str | None = None  # for the value of the new step
    value: str = ""
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Offers:
    name: str
    offers: list[Offer]


def offers_for(
    replica: Replica, step: Step | None, recorded: Mapping[str, str], *, is_rehearsed: bool
) -> Offers:
    """`recorded` gives the case's own value for each that the run made up in its place."""
    pointed = replica.pointed
    # A label stands for its field, and its text can be expected too.
    control = pointed and replica.snapshot.element(pointed.labelled)
    named = ((each, replica.target(each)) for each in (control, pointed) if each)
    element, target = next((pair for pair in named if pair[1]), (None, None))
    if not (pointed and element and target):
        raise Refused("No target can be written for this element. Its name may hold a secret.")
    target, is_entry = followed(target, recorded), pointed.kind in ("field", "editor", "select", "toggle")
    texts = [] if is_entry else [followed(each, recorded) for each in replica.expected(pointed)]
    element = replace(element, value=recorded.get(element.value, element.value))
    offers = [*_as_target(step, element, target, texts), *_expectations(element, target, texts)]
    offers += _actions(element, target)
    if is_rehearsed and (area := replica.area(pointed)):
        label = f"Let {describe_target(area)} differ from the video"
        offers.append(Offer("ignore", label, "ignore", to_yaml(target_data(area))))
    return Offers(describe_target(target), offers)


def _as_target(step: Step | None, element: Element, target: Target, texts: list[Target]) -> Iterator[Offer]:
    if step is None or step.target is None:
        return
    if step.is_expectation and not VERBS[step.verb].on_field and step.verb != "expect_ready":
        if step.value is not None and element.kind not in ("field", "editor", "select"):
            return
        target = target if step.value is not None else next(iter(texts), target)
    if element.kind in _KINDS_FOR.get(step.verb, (element.kind,)) or element.type == "range":
        yield Offer("target", "Make it the step's target", "target", to_yaml(target_data(target)))


def _expectations(element: Element, target: Target, texts: list[Target]) -> Iterator[Offer]:
    for each in texts:
        if each.text_pattern or each.name_pattern:
            yield _adding("Expect it, with any date or id", Step("expect", each))
        else:
            text = each.text or each.name or each.contains or each.has_text
            yield _adding(f"Expect {quoted(text)}" if text else "Expect it", Step("expect", each))
    if element.kind == "toggle":
        verb = "expect_checked" if element.checked else "expect_unchecked"
        yield _adding(f"Expect it {'ticked' if element.checked else 'unticked'}", Step(verb, target))
    elif element.kind in ("field", "select") and element.type != "password" and BLANK not in element.value:
        label = f"Expect it to hold {quoted(element.value)}" if element.value else "Expect it to be empty"
        yield _adding(label, Step("expect", target, value=element.value))
    elif not texts and element.kind != "plain":
        yield _adding("Expect it", Step("expect", target))


def _actions(element: Element, target: Target) -> Iterator[Offer]:
    if element.takes_text and (element.type == "password" or BLANK in element.value):
        offer = _adding("Enter the secret", Step("fill", target, secret=PASSWORD))
        yield replace(offer, asks="Its environment variable", value=PASSWORD)
    elif element.takes_text:
        offer = _adding("Type it", Step("type" if element.is_editor else "fill", target, value=""))
        yield replace(offer, asks="The text", value=element.value)
    elif element.kind == "select":
        options = tuple(option for option in element.options if BLANK not in option)
        offer = _adding("Choose it", Step("select", target, value=""))
        yield replace(offer, asks="The entry", value=element.value, options=options)
    if element.kind == "toggle":
        yield _adding("Tick it", Step("check", target))
        yield from [] if element.type == "radio" else [_adding("Untick it", Step("uncheck", target))]
    else:
        clicks = {"click": "Click", "dblclick": "Double-click", "rightclick": "Right-click", "hover": "Hover"}
        yield from (_adding(label, Step(verb, target)) for verb, label in clicks.items())
    if element.takes_text:
        yield _adding("Press Enter", Step("press", argument="Enter"))


def _adding(label: str, step: Step) -> Offer:
    return Offer("expect" if step.is_expectation else "act", label, "add", to_yaml(step_data(step)))
