"""A crawl that runs on the server."""

from collections.abc import AsyncGenerator
from typing import Generic

from ._connection import Connection, path_of
from ._errors import CrawlFailed
from ._models import CrawlStatus
from ._result import Result
from ._shape import Shape, T

_POLL_SECONDS = 0.25


class AsyncCrawl(Generic[T]):
    """Iterate over it for the results. It runs on without this process, and `get_crawl` picks it up by its `id`."""

    def __init__(self, connection: Connection, id: str, shape: Shape[T]) -> None:
        self.id = id
        self._connection, self._shape, self._path = connection, shape, path_of("crawls", id)

    def __repr__(self) -> str:
        return f"AsyncCrawl({self.id!r})"

    def __aiter__(self) -> AsyncGenerator[Result[T], None]:
        return self.results()

    async def results(self, after: int = 0) -> AsyncGenerator[Result[T], None]:
        """Yield each page as it is read, having skipped `after` of them, until the crawl ends."""
        # The server would cut a stream off while the caller is slow with a result, so this asks for stretches.
        while True:
            stretch = await self._connection.call("GET", self._path + "/results", after=after)
            for reply in stretch["results"]:
                yield Result(reply, self._shape)
            if stretch["done"]:
                break
            after = stretch["next"]
            if not stretch["results"]:
                await self._connection.sleep(_POLL_SECONDS)
        status = await self.status()
        if status.status == "failed":
            raise CrawlFailed(f"crawl {self.id} failed after {status.pages} pages: {status.error}")

    async def status(self) -> CrawlStatus:
        """Return how far it is, and its notes on what was left out."""
        return CrawlStatus.model_validate(await self._connection.call("GET", self._path))

    async def cancel(self) -> CrawlStatus:
        """Stop it and keep its results."""
        return CrawlStatus.model_validate(await self._connection.call("POST", self._path + "/cancel"))

    async def remove(self) -> None:
        """Stop it and delete its results."""
        await self._connection.call("DELETE", self._path)
