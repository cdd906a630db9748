"""The keyword arguments of each call. They are the keys of the HTTP API, which checks them."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Literal, TypedDict


class Loading(TypedDict, total=False):
    render: Literal["auto", "always", "never"]
    max_age: int
    headers: Mapping[str, str]
    cookies: Mapping[str, str]


class ReadOptions(Loading, total=False):
    fresh: bool
    explain: bool


class ExtractOptions(Loading, total=False):
    no_heal: bool


class ItemsOptions(Loading, total=False):
    pages: int
    list: int


class _Content(TypedDict, total=False):
    text: bool
    full: bool


class MarkdownOptions(Loading, _Content, total=False):
    query: str
    max_chars: int
    offset: int


class _Scope(TypedDict, total=False):
    sitemap: str
    max_pages: int
    depth: int
    include: list[str]
    exclude: list[str]


class CrawlOptions(ExtractOptions, _Scope, total=False):
    pass


class MarkdownCrawlOptions(Loading, _Content, _Scope, total=False):
    pass


class _WatchSettings(TypedDict, total=False):
    every: str | timedelta
    cron: str
    zone: str
    when: list[str]
    confirm: int
    notify: list[str]
    secret: str
    keep: str | timedelta
    pages: int
    selector: str
    ignore: list[str]
    render: bool
    headers: Mapping[str, str]
    cookies: Mapping[str, str]
    proxy: str
    profile: str


class WatchOptions(_WatchSettings, total=False):
    items: bool
    text: bool
    browse: Mapping[str, Any]


class WatchChanges(_WatchSettings, total=False):
    url: str
    values: Mapping[str, str]
    recipe: Mapping[str, Any]
    add_notify: list[str]
    remove_notify: list[str]
    edition: int
