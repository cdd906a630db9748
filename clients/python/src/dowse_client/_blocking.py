"""The calls of the async classes without `await`.

Over an `httpx.Client` their coroutines never suspend, so one step runs each to its end. That takes no thread
and no event loop, and so also works where a loop is running, as in a notebook.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec

import httpx
from typing_extensions import Self

from ._client import AsyncDowse, BaseClient
from ._crawl import AsyncCrawl
from ._result import Result
from ._shape import T
from ._watch import AsyncWatch

P = ParamSpec("P")


def _finish(call: Coroutine[Any, Any, T]) -> T:
    try:
        call.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise AssertionError("a blocking call waited for an event loop")


def _iterate(results: AsyncGenerator[T, None]) -> Iterator[T]:
    try:
        while True:
            yield _finish(results.asend(None))
    except StopAsyncIteration:
        return
    finally:
        _finish(results.aclose())


def _twin(method: Callable[..., Any], convert: Callable[[Any], Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(self: Any, /, *args: Any, **options: Any) -> Any:
        return convert(method(self._inner, *args, **options))

    return call


def _blocking(method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> Callable[Concatenate[Any, P], T]:
    return _twin(method, _finish)


def _iterating(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Any, P], Iterator[T]]:
    return _twin(method, _iterate)


class Crawl(Generic[T]):
    """Iterate over it for the results. It runs on without this process, and `get_crawl` picks it up by its `id`."""

    def __init__(self, inner: AsyncCrawl[T]) -> None:
        self._inner, self.id = inner, inner.id

    def __repr__(self) -> str:
        return f"Crawl({self.id!r})"

    def __iter__(self) -> Iterator[Result[T]]:
        return self.results()

    def results(self, after: int = 0) -> Iterator[Result[T]]:
        """Yield each page as it is read, having skipped `after` of them, until the crawl ends."""
        return _iterate(self._inner.results(after))

    status = _blocking(AsyncCrawl.status)
    cancel = _blocking(AsyncCrawl.cancel)
    remove = _blocking(AsyncCrawl.remove)


class Watch(Generic[T]):
    """It runs on without this process, and `get_watch` picks it up by its `name`."""

    def __init__(self, inner: AsyncWatch[T]) -> None:
        self._inner, self.name = inner, inner.name

    def __repr__(self) -> str:
        return f"Watch({self.name!r})"

    def last(self) -> T:
        """Return the last known values, or rows, without reading the page."""
        return _finish(self._inner.last())

    status = _blocking(AsyncWatch.status)
    check = _blocking(AsyncWatch.check)
    history = _blocking(AsyncWatch.history)
    edit = _blocking(AsyncWatch.edit)
    pause = _blocking(AsyncWatch.pause)
    resume = _blocking(AsyncWatch.resume)
    test = _blocking(AsyncWatch.test)
    remove = _blocking(AsyncWatch.remove)


def _crawling(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, AsyncCrawl[T]]],
) -> Callable[Concatenate[Any, P], Crawl[T]]:
    return _twin(method, lambda call: Crawl(_finish(call)))


def _watching(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, AsyncWatch[T]]],
) -> Callable[Concatenate[Any, P], Watch[T]]:
    return _twin(method, lambda call: Watch(_finish(call)))


class Dowse(BaseClient):
    """A client of `dowse serve` whose calls block. Threads may share one."""

    _http = httpx.Client

    @property
    def _inner(self) -> AsyncDowse:
        inner = object.__new__(AsyncDowse)
        inner._connection = self._connection
        return inner

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    close = _blocking(AsyncDowse.close)
    read = _blocking(AsyncDowse.read)
    read_result = _blocking(AsyncDowse.read_result)
    extract = _blocking(AsyncDowse.extract)
    extract_result = _blocking(AsyncDowse.extract_result)
    extract_many = _iterating(AsyncDowse.extract_many)
    items = _blocking(AsyncDowse.items)
    markdown = _blocking(AsyncDowse.markdown)
    crawl = _crawling(AsyncDowse.crawl)
    crawl_markdown = _crawling(AsyncDowse.crawl_markdown)
    get_crawl = _crawling(AsyncDowse.get_crawl)
    crawls = _blocking(AsyncDowse.crawls)
    watch = _watching(AsyncDowse.watch)
    get_watch = _watching(AsyncDowse.get_watch)
    watches = _blocking(AsyncDowse.watches)
