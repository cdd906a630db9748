"""What the client raises. Each message names the cause and the remedy."""

from collections.abc import Mapping
from typing import Any


class DowseError(Exception):
    """The base of the client's errors."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        vars(self).update(details)


class Unreachable(DowseError):
    """The server gave no answer, or not a whole one."""


class ServerError(DowseError):
    """The server refused a request or failed at it."""

    status_code: int


class InvalidRequest(ServerError):
    """The want, recipe, address or an option is wrong or not allowed, or a name is taken."""


class TokenError(ServerError):
    """The token is missing or wrong."""


class NotFound(ServerError):
    """There is no such crawl, watch or stored recipe."""


class Busy(ServerError):
    """The server is at a limit. Try again after `retry_after` seconds."""

    retry_after: float


class PageError(DowseError):
    """The page could not be read. `partial` holds the rows that a list gave before it."""

    url: str
    status: str
    partial: list[dict[str, Any]]


class Blocked(PageError):
    """The site refused the request, or set a challenge."""


class LoginRequired(PageError):
    """The page is behind a login."""


class Gone(PageError):
    """The page does not exist, or is no longer the one that was asked for."""


class FieldError(DowseError):
    """What was read does not fit the model. `reasons` says why for each path, and `partial` holds what was read."""

    url: str
    reasons: dict[str, str]
    partial: Any


class MissingField(FieldError):
    """A required field has no value."""


class CrawlFailed(DowseError):
    """A crawl ended before its time. Its results so far are kept."""


_PAGE_ERRORS: dict[str, tuple[type[PageError], str]] = {
    "blocked": (Blocked, "the site refused the request, or set a challenge; try later, or fetch the page yourself"),
    "login": (LoginRequired, "the site asks to sign in; pass cookies= or headers="),
    "gone": (Gone, "the page is gone; check the address"),
}


def page_error(reply: Mapping[str, Any]) -> PageError | None:
    """Return the error for a page whose status is not ok."""
    status, url = reply["status"], reply.get("source", "")
    if status == "ok":
        return None
    kind, advice = _PAGE_ERRORS.get(status, (PageError, reply.get("error") or "the page could not be read; try later"))
    return kind(f"{url or 'the page'}: {advice}", url=url, status=status, partial=reply.get("items", []))
