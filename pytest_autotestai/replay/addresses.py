"""What the path of `expect_url` means."""

from __future__ import annotations

from urllib.parse import parse_qsl, unquote, urljoin, urlsplit


def is_at(url: str, path: str, base_url: str) -> bool:
    """The whole path must be the same; the host, query and fragment only where `path` has them."""
    actual, wanted = urlsplit(url), urlsplit(urljoin(base_url, path))
    if urlsplit(path).netloc and actual.netloc.lower() != wanted.netloc.lower():
        return False
    if "?" in path.partition("#")[0] and _parameters(actual.query) != _parameters(urlsplit(path).query):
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


def _parameters(query: str) -> list[tuple[str, str]]:
    return sorted(parse_qsl(query, keep_blank_values=True))
