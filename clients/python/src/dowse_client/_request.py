"""Pages, recipes and fields as the user gives them, turned into the keys of a request."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import httpx
from pydantic import AnyUrl


@runtime_checkable
class Fetched(Protocol):
    """A page that the caller has, such as a response of Scrapy, requests or httpx."""

    @property
    def text(self) -> str: ...

    @property
    def url(self) -> object: ...


@dataclass(frozen=True)
class Html:
    """The markup of a page, and where it came from. The address resolves links, and is never fetched."""

    text: str = field(repr=False)
    url: str = ""


Url = str | AnyUrl | httpx.URL
Page = Url | Fetched
Recipe = Mapping[str, Any] | PathLike[str] | str
Fields = str | Iterable[str | Mapping[str, Any]] | Mapping[str, Any]


def page_keys(page: Page) -> dict[str, Any]:
    if isinstance(page, Fetched):
        return {"html": page.text, "base_url": str(page.url or "")}
    if not isinstance(page, Url) or str(page).lstrip().startswith("<"):
        raise TypeError("a page is a URL or a response with .text and .url; give markup as Html(text, url)")
    return {"url": str(page)}


def start_keys(start: Url | Iterable[Url] | None) -> dict[str, Any]:
    if start is None:
        return {}
    return {"url": str(start)} if isinstance(start, Url) else {"urls": [str(url) for url in start]}


def recipe_keys(recipe: Recipe) -> dict[str, Any]:
    """A text is the path of a .json file, or else the id of a stored recipe."""
    if isinstance(recipe, Mapping):
        return {"recipe": recipe}
    if isinstance(recipe, str) and not recipe.lower().endswith(".json"):
        return {"recipe_id": recipe}
    try:
        return {"recipe": json.loads(Path(recipe).read_bytes())}
    except ValueError as error:
        raise ValueError(f"{recipe} is not JSON: {error}; save the recipe again") from error


def field_keys(fields: Fields) -> dict[str, Any]:
    """Take a want, a JSON Schema, or fields in the long or the short form."""
    if isinstance(fields, Mapping):
        is_schema = not {"properties", "items", "$ref"}.isdisjoint(fields)
        return {"schema" if is_schema else "want": fields}
    listed: list[Any] = []
    for one in [fields] if isinstance(fields, str) else fields:
        if isinstance(one, str):
            _add_short(listed, one)
        elif isinstance(one, Mapping):
            listed.append(dict(one))
        else:
            raise TypeError('say what to read with the class of a model, or with fields such as ["price:money"]')
    return {"want": {"fields": listed}}


def _add_short(fields: list[Any], short: str) -> None:
    """Read "name:type:description" as `dowse read --field` does. The name "reviews[].author" is in rows."""
    path, kind, ask = [part.strip() for part in [*short.split(":", 2), "", ""][:3]]
    if short.count(":") == 1 and " " in kind:
        kind, ask = "", kind
    *outers, name = path.split("[].")
    for outer in outers:
        fields = _rows_of(fields, outer)
    keys = {"type": kind.removesuffix("[]"), "ask": ask, "many": kind.endswith("[]")}
    fields.append({"name": name} | {key: value for key, value in keys.items() if value})


def _rows_of(fields: list[Any], name: str) -> list[Any]:
    outer = next((one for one in fields if one.get("name") == name), None)
    if outer is None:
        outer = {"name": name}
        fields.append(outer)
    inner = list(outer.get("fields", []))  # a copy, since the list may be the caller's
    outer.update(many=True, fields=inner)
    return inner
