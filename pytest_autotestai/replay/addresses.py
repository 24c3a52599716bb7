"""What the paths of `goto` and `expect_url` mean."""

from __future__ import annotations

from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from playwright.sync_api import Page

from pytest_autotestai.replay.portable import Unmet, portable


@portable
def open_path(page: Page, base_url: str, path: str) -> None:
    response = page.goto(urljoin(base_url, path))
    if response is not None and response.status >= 500:
        raise Unmet(f"the app answers with status {response.status}")


@portable
def expect_url(page: Page, base_url: str, path: str) -> None:
    page.wait_for_url(lambda url: is_at(url, path, base_url))
    require_no_error_page(page)


@portable
def require_no_error_page(page: Page) -> None:
    """An error page would meet any expectation of an address, or of a missing text."""
    # Not from the page's own timings: a frozen clock empties them, and Safari's have no status.
    loads = [
        each for each in page.requests() if each.is_navigation_request() and each.frame == page.main_frame
    ]
    answer = loads[-1].existing_response if loads else None
    if (answer and answer.status >= 500) or page.url.startswith("chrome-error:"):
        raise Unmet("the browser shows an error page")


def is_at(url: str, path: str, base_url: str) -> bool:
    """Compares the whole path; host, query and fragment only if `path` has them."""
    actual, wanted = urlsplit(url), urlsplit(urljoin(base_url, path))
    if urlsplit(path).netloc and actual.netloc.lower() != wanted.netloc.lower():
        return False
    queries = [sorted(parse_qsl(query, True)) for query in (actual.query, urlsplit(path).query)]
    if "?" in path.partition("#")[0] and queries[0] != queries[1]:
        return False
    if "#" in path and unquote(actual.fragment) != unquote(wanted.fragment):
        return False
    return unquote(actual.path or "/") == unquote(wanted.path or "/")


def shown_like(url: str, path: str = "") -> str:
    """Only the parts of `url` that `path` has too: a query may hold a token or a password."""
    parts = urlsplit(url)
    query = parts.query if "?" in path else ""
    fragment = parts.fragment if "#" in path else ""
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query, fragment=fragment).geturl()
