"""A typed client for `dowse serve`, which takes a pydantic model and returns one.

with Dowse() as dowse:
    lamp = dowse.read("https://shop.example.com/lamp", Lamp)
"""

from ._blocking import Crawl, Dowse, Watch
from ._client import AsyncDowse
from ._crawl import AsyncCrawl
from ._errors import (
    Blocked,
    Busy,
    CrawlFailed,
    DowseError,
    FieldError,
    Gone,
    InvalidRequest,
    LoginRequired,
    MissingField,
    NotFound,
    PageError,
    ServerError,
    TokenError,
    Unreachable,
)
from ._models import Alert, CrawlStatus, Document, Entry, Item, Markdown, Money, WatchStatus
from ._request import Html
from ._result import Items, Result
from ._watch import AsyncWatch

__all__ = [
    "Alert",
    "AsyncCrawl",
    "AsyncDowse",
    "AsyncWatch",
    "Blocked",
    "Busy",
    "Crawl",
    "CrawlFailed",
    "CrawlStatus",
    "Document",
    "Dowse",
    "DowseError",
    "Entry",
    "FieldError",
    "Gone",
    "Html",
    "InvalidRequest",
    "Item",
    "Items",
    "LoginRequired",
    "Markdown",
    "MissingField",
    "Money",
    "NotFound",
    "PageError",
    "Result",
    "ServerError",
    "TokenError",
    "Unreachable",
    "Watch",
    "WatchStatus",
]
