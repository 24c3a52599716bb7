"""Opens the app as the video shows it at first: at the same address, size and language."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import urljoin, urlsplit

from pytest_autotestai.cases.model import Step
from pytest_autotestai.rehearsal.alignment import size_ratios
from pytest_autotestai.rehearsal.comparing import share_on_page
from pytest_autotestai.rehearsal.languages import likely_locales, speak
from pytest_autotestai.rehearsal.run import MAX_PAUSE_S, PATIENCE_S, Run, Stop
from pytest_autotestai.rehearsal.video import Screen
from pytest_autotestai.rehearsal.words import LiveWords

SAME_START_SHARE = 0.4  # of the first screen's words; a banner or other data may account for the rest
LOADING_WORDS = 6
SAME_LANGUAGE_SHARE = 0.7
SCALE_ERROR = 0.07  # common scales are further apart than this
RATIOS_AGREE = 0.05  # another font changes the width of lines, but hardly the distance between them
COMMON_SCALES = (0.5, 2 / 3, 0.75, 0.8, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)


def open_app(run: Run) -> None:
    """Perform the script's first `goto`, or go to the base URL and write that."""
    script, stage = run.script, run.stage
    while script.coming and script.coming[0].verb == "resize":
        stage.perform(script.coming[0], 0)
        script.settled.append(script.coming.popleft())
    written = script.coming[0] if script.coming and script.coming[0].verb == "goto" else None
    base = urlsplit(stage.base_url)
    step = written or Step(
        "goto", argument=base._replace(scheme="", netloc="", path=base.path or "/").geturl()
    )
    if step.is_guess:
        # Filmed at the root of one host, the app may be served under a prefix of another.
        path = run.address_of(step.argument or "")
        step = replace(step, argument=path[1:] if path.startswith("/") and _has_prefix(run) else path)
    stage.perform(step, MAX_PAUSE_S)
    if step.argument != (written or step).argument and _share(run, stage.live) < SAME_START_SHARE:
        stage.perform(step := written or step, MAX_PAUSE_S)
    if written is None or written.is_guess:
        step = _match_first_screen(run, replace(step, guess=None))
    elif all(later.is_guess for later in list(script.coming)[1:]):
        _match_language(run, step)
        _match_scale(run)
    if written:
        script.coming.popleft()
    script.settled.append(step)


def _has_prefix(run: Run) -> bool:
    return urlsplit(urljoin(run.stage.base_url, ".")).path != "/"


def _opening_screens(run: Run) -> list[Screen]:
    """A video may begin on a loading screen, whose end then looks like the answer to a click."""
    first = next((action for action in run.video.reading.actions if action.likely), None)
    screen = run.video.screen(first.before if first else run.video.reading.first)
    is_bare = first is not None and len(screen.words) <= LOADING_WORDS
    return [run.video.screen(first.after), screen] if first and is_bare else [screen]


def _first_screen(run: Run) -> Screen:
    return _opening_screens(run)[0]


def _share(run: Run, live: LiveWords) -> float:
    screens = (*_opening_screens(run), run.video.screen(run.seen))
    return max((share_on_page(screen, live) for screen in screens if screen.words), default=1.0)


def _match_first_screen(run: Run, step: Step) -> Step:
    stage = run.stage
    stage.wait_until(lambda live: _share(run, live) >= SAME_START_SHARE, PATIENCE_S)
    _match_language(run, step)
    if _share(run, stage.live) < SAME_START_SHARE:
        advice = (
            "Correct the `goto`"
            if run.video.reading.start_path not in (None, "/")
            else "Add a `goto` with its path"
        )
        raise Stop(
            f"{step.argument} is not the page on which the video begins. {advice}; "
            "if the person was signed in already, name the case that signs in: `signed_in: sign-in.yaml`",
            _first_screen(run).keyframe,
        )
    _match_scale(run)
    return step


def _match_language(run: Run, goto: Step) -> None:
    stage, share = run.stage, _share(run, run.stage.live)
    if share >= SAME_LANGUAGE_SHARE or run.script.browser.locale:
        return
    locales = likely_locales(" ".join(line.text for line in _first_screen(run).lines))
    for locale in locales:
        speak(stage.page, locale)
        stage.perform(goto, MAX_PAUSE_S)
        if _share(run, stage.live) >= max(SAME_LANGUAGE_SHARE, share + 0.1):
            run.script.browser = replace(run.script.browser, locale=locale)
            return
    if locales:
        speak(stage.page, None)
        stage.perform(goto, MAX_PAUSE_S)


def _match_scale(run: Run) -> None:
    video, ratios = run.video, size_ratios(_first_screen(run), run.stage.live)
    if ratios is None or abs(ratios[0] / ratios[1] - 1) > RATIOS_AGREE or abs(ratios[1] - 1) < SCALE_ERROR:
        return
    measured = video.scale * (ratios[0] + ratios[1]) / 2
    common = min(COMMON_SCALES, key=lambda scale: abs(scale / measured - 1))
    video.rescale(common if abs(common / measured - 1) < RATIOS_AGREE / 2 else measured)
    run.script.browser = replace(run.script.browser, viewport=video.viewport)
    run.stage.perform(Step("resize", argument="{}x{}".format(*video.viewport)), MAX_PAUSE_S)
