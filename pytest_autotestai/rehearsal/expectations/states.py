"""An expectation for a step that changes no text: more or fewer elements are in some state than before."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pytest_autotestai.cases.model import Step, Target

_KINDS = "[aria-", "[type", ":disabled", "[open", "[data-", "."  # the steadiest first


def changed_states(before: Mapping[str, int], after: Mapping[str, int]) -> Iterator[Step]:
    """Both count the visible elements that each selector finds."""

    def rank(css: str) -> tuple[bool, int]:
        is_only_recounted = css in before and css in after
        return is_only_recounted, next(at for at, kind in enumerate(_KINDS) if kind in css)

    for css in sorted((css for css in {**after, **before} if before.get(css) != after.get(css)), key=rank):
        if css not in after:
            yield Step("expect_no", Target(css=css))
        else:
            yield Step("expect", Target(css=css), count=after[css] if css in before else None)
