"""Every call of the client, written once. `_blocking` offers the same ones without `await`."""

import ssl
from collections.abc import AsyncGenerator, Iterable, Mapping
from itertools import islice
from typing import Any, ClassVar, get_origin

import httpx
from typing_extensions import Self, Unpack

from ._connection import Connection, path_of
from ._crawl import AsyncCrawl
from ._errors import page_error
from ._models import CrawlStatus, Document, Item, WatchStatus
from ._options import (
    CrawlOptions,
    ExtractOptions,
    ItemsOptions,
    MarkdownCrawlOptions,
    MarkdownOptions,
    ReadOptions,
    WatchOptions,
)
from ._request import Fields, Page, Recipe, Url, page_keys, recipe_keys, start_keys
from ._result import Items, Result
from ._shape import Shape, T
from ._watch import AsyncWatch

# Small batches bring results soon, and hold no connection while the caller works on them.
_BATCH_URLS = 32


class BaseClient:
    """What `Dowse` and `AsyncDowse` are made from."""

    _http: ClassVar[type[httpx.Client | httpx.AsyncClient]]

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        timeout: float | None = 150,
        retries: int = 3,
        verify: ssl.SSLContext | bool = True,
    ) -> None:
        """Use the server at `url`, or at DOWSE_URL, or at http://127.0.0.1:8080.

        The token is `token`, or DOWSE_API_TOKEN, or the one that dowse keeps on this machine.
        A server that is busy is asked again up to `retries` times.
        """
        self._connection = Connection(self._http, url, token, timeout, retries, verify)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self._connection.address)!r})"


class AsyncDowse(BaseClient):
    """A client of `dowse serve` whose calls are awaited."""

    _http = httpx.AsyncClient

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the connections. Crawls and watches go on."""
        await self._connection.close()

    async def read(self, page: Page, want: type[T] | Fields, **options: Unpack[ReadOptions]) -> T:
        """Find the wanted values on a page. A model gives an instance of it, and plain fields give a dict."""
        return (await self.read_result(page, want, **options)).data

    async def read_result(self, page: Page, want: type[T] | Fields, **options: Unpack[ReadOptions]) -> Result[T]:
        """As `read`, with the recipe and the confidence. A missing field raises only when `data` is used."""
        shape = Shape(want)
        return Result(await self._visit("/v1/read", page, shape.keys, options), shape)

    async def extract(
        self, page: Page, recipe: Recipe, model: type[T] | None = None, **options: Unpack[ExtractOptions]
    ) -> T:
        """Reread a page with a recipe: a dict, a .json file, or the id of a stored one."""
        return (await self.extract_result(page, recipe, model, **options)).data

    async def extract_result(
        self, page: Page, recipe: Recipe, model: type[T] | None = None, **options: Unpack[ExtractOptions]
    ) -> Result[T]:
        """As `extract`, with the fields that were healed and the recipe to use from now on."""
        keys = recipe_keys(recipe)
        return Result(await self._visit("/v1/extract", page, keys, options), Shape(model), keys.get("recipe"))

    async def extract_many(
        self, urls: Iterable[Url], recipe: Recipe, model: type[T] | None = None, **options: Unpack[ExtractOptions]
    ) -> AsyncGenerator[Result[T], None]:
        """Yield a result for each URL, in order. A page that fails does not stop the others."""
        keys, shape, rest = recipe_keys(recipe), Shape(model), map(str, [urls] if isinstance(urls, Url) else urls)
        while batch := list(islice(rest, _BATCH_URLS)):
            for reply in await self._connection.call_for_lines("/v1/batch", {"urls": batch, **keys, **options}):
                yield Result(reply, shape, keys.get("recipe"))

    async def items(
        self, page: Page, want: type[T] | Fields | None = None, **options: Unpack[ItemsOptions]
    ) -> Items[T]:
        """Read the rows of a page's main list, each as `want`, or else as an `Item`."""
        row: Any = Item if want is None else want
        shape: Shape[Any] = Shape(list[row] if isinstance(row, type) and not get_origin(row) else row)
        reply = await self._visit("/v1/items", page, {} if want is None else shape.keys, options)
        return Items(shape.validate(reply["items"], reply), reply)

    async def markdown(self, page: Page, **options: Unpack[MarkdownOptions]) -> Document:
        """Return the title and the main content of a page."""
        return Document.model_validate(await self._visit("/v1/markdown", page, {}, options))

    async def crawl(
        self,
        start: Url | Iterable[Url] | None = None,
        want: type[T] | Fields | None = None,
        *,
        recipe: Recipe | None = None,
        **options: Unpack[CrawlOptions],
    ) -> AsyncCrawl[T]:
        """Start to read the pages that a list leads to, or some URLs, or those of a `sitemap`."""
        if want is None and recipe is None:
            raise TypeError("say what to read with a model, fields or recipe=, or call crawl_markdown")
        shape = Shape(want)
        return await self._start(start, shape, {**(shape.keys if recipe is None else recipe_keys(recipe)), **options})

    async def crawl_markdown(
        self, start: Url | Iterable[Url] | None = None, **options: Unpack[MarkdownCrawlOptions]
    ) -> AsyncCrawl[Document]:
        """Start to follow the links within a site, for the main content of each page."""
        return await self._start(start, Shape(Document), {"markdown": True, **options})

    async def get_crawl(self, id: str, model: type[T] | None = None) -> AsyncCrawl[T]:
        """Pick up a crawl that was started before."""
        crawl = AsyncCrawl(self._connection, id, Shape(model))
        await crawl.status()
        return crawl

    async def crawls(self) -> list[CrawlStatus]:
        """List the crawls, newest first."""
        return [CrawlStatus.model_validate(one) for one in (await self._connection.call("GET", "/v1/crawls"))["crawls"]]

    async def watch(
        self,
        name: str,
        url: Url,
        want: type[T] | Fields | None = None,
        *,
        recipe: Recipe | None = None,
        **options: Unpack[WatchOptions],
    ) -> AsyncWatch[T]:
        """Read a page and watch it: the wanted values, or with `items=True` its list, or with `text=True` its words."""
        shape = Shape(want)
        keys = await self._watched(url, shape, shape.keys if recipe is None else recipe_keys(recipe), options)
        await self._connection.call("POST", "/v1/watches", {"name": name, "url": str(url), **keys, **options})
        return AsyncWatch(self._connection, name, shape)

    async def get_watch(self, name: str, model: type[T] | None = None) -> AsyncWatch[T]:
        """Pick up a watch that was added before."""
        watch = AsyncWatch(self._connection, name, Shape(model))
        await watch.status()
        return watch

    async def watches(self) -> list[WatchStatus]:
        """List all the watches, by name."""
        watches: list[WatchStatus] = []
        stretch: dict[str, Any] = {"next": None}
        while "next" in stretch:
            stretch = await self._connection.call("GET", "/v1/watches", after=stretch["next"])
            watches += map(WatchStatus.model_validate, stretch["watches"])
        return watches

    async def _visit(self, path: str, page: Page, keys: Mapping[str, Any], options: Mapping[str, Any]) -> Any:
        reply = await self._connection.call("POST", path, {**page_keys(page), **keys, **options})
        error = page_error(reply)
        if error:
            raise error
        return reply

    async def _start(self, start: Url | Iterable[Url] | None, shape: Shape[T], keys: dict[str, Any]) -> AsyncCrawl[T]:
        started = await self._connection.call("POST", "/v1/crawls", start_keys(start) | keys)
        return AsyncCrawl(self._connection, started["id"], shape)

    async def _watched(self, url: Url, shape: Shape[T], keys: dict[str, Any], options: WatchOptions) -> dict[str, Any]:
        """Get the recipe that an id or a model stands for, unless only the watch itself can reach its page."""
        if "recipe_id" in keys:
            return {"recipe": (await self._connection.call("GET", path_of("recipes", keys["recipe_id"])))["recipe"]}
        if "schema" not in keys or any(options.get(key) for key in ("browse", "proxy", "profile")):
            return keys
        loading = {key: options.get(key) for key in ("headers", "cookies")}
        render = "always" if options.get("render") else None
        reply = await self._visit("/v1/read", url, keys, loading | {"render": render})
        shape.build(reply)  # a required field that is missing raises before the watch is added
        return {"recipe": reply["recipe"]}
