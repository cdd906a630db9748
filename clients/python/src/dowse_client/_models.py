"""Types for the user's own models, and the models of what the server answers."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, WithJsonSchema

Markdown = Annotated[str, WithJsonSchema({"type": "string", "format": "markdown"})]
"""A long text, read whole as CommonMark."""


class Money(BaseModel, frozen=True):
    """An amount, with its ISO 4217 currency where the page settles it."""

    amount: Decimal
    currency: str | None = None

    def __str__(self) -> str:
        return f"{self.amount} {self.currency or ''}".rstrip()


class _Answer(BaseModel):
    """Keys that are not declared are kept, as attributes and in `model_extra`."""

    model_config = ConfigDict(extra="allow")


class Item(_Answer):
    """A row of a list with the usual columns. A table's cells are in `model_extra`."""

    title: str | None = None
    link: str | None = None
    price: Money | None = None
    image: str | None = None


class Document(_Answer):
    """The main content of a page. `next_offset` is where the rest begins, if `max_chars` cut it."""

    source: str = ""
    title: str
    markdown: str
    next_offset: int | None = None


class CrawlStatus(_Answer):
    """How far a crawl is. `filled` counts the pages that gave each field."""

    id: str
    status: Literal["running", "done", "cancelled", "failed"]
    start: str
    pages: int
    failed: int
    queued: int
    filled: dict[str, int] = {}
    notes: list[str] = []
    error: str | None = None
    created_at: datetime
    ended_at: datetime | None = None


class WatchStatus(_Answer):
    """A watch's settings and health."""

    name: str
    url: str
    health: str
    problem: str | None = None
    paused: bool = False
    every: str | None = None
    cron: str | None = None
    when: list[str] = []
    checked: datetime | None = None
    changed: datetime | None = None
    due: datetime | None = None
    warnings: list[str] = []


class Alert(_Answer):
    """What a check of a watch reports."""

    event: str
    text: str = ""
    changed: list[str] = []
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None


class Entry(_Answer):
    """One event in the history of a watch."""

    number: int
    at: datetime
    event: str
    status: str
    typed: dict[str, Any] | None = None
    rows: list[dict[str, Any]] | None = None
    problem: str | None = None
