"""A watch that the server checks on its schedule."""

from typing import Any, Generic

from typing_extensions import Unpack

from ._connection import Connection, path_of
from ._errors import page_error
from ._models import Alert, Entry, WatchStatus
from ._options import WatchChanges
from ._shape import Shape, T


class AsyncWatch(Generic[T]):
    """It runs on without this process, and `get_watch` picks it up by its `name`."""

    def __init__(self, connection: Connection, name: str, shape: Shape[T]) -> None:
        self.name = name
        self._connection, self._shape, self._path = connection, shape, path_of("watches", name)

    def __repr__(self) -> str:
        return f"AsyncWatch({self.name!r})"

    async def status(self) -> WatchStatus:
        """Return its settings and health."""
        return WatchStatus.model_validate(await self._connection.call("GET", self._path))

    async def last(self) -> T:
        """Return the last known values, or rows, without reading the page."""
        watch = await self._connection.call("GET", self._path)
        last: dict[str, Any] = watch.get("last", {})
        is_list = watch.get("items") or watch.get("recipe", {}).get("row")
        typed = (last.get("rows") or []) if is_list else (last.get("typed") or {})
        return self._shape.validate(typed, {"source": watch["url"]})

    async def check(self) -> list[Alert]:
        """Read the page now, and return the alerts that this sends. A page that cannot be read raises."""
        outcome = await self._connection.call("POST", self._path + "/check")
        error = "result" in outcome and page_error({"source": outcome["watch"]["url"]} | outcome["result"])
        if error:
            raise error
        return [Alert.model_validate(alert) for alert in outcome.get("alerts", [])]

    async def history(self, limit: int = 100, before: int | None = None) -> list[Entry]:
        """Return the latest entries, oldest first. For earlier ones, pass the first one's `number` as `before`."""
        history = await self._connection.call("GET", self._path + "/history", limit=limit, before=before)
        return [Entry.model_validate(entry) for entry in history["entries"]]

    async def edit(self, **changes: Unpack[WatchChanges]) -> WatchStatus:
        """Change the settings that are named, and keep the history."""
        return WatchStatus.model_validate(await self._connection.call("PATCH", self._path, changes))

    async def pause(self) -> None:
        """Stop the scheduled checks."""
        await self._connection.call("POST", self._path + "/pause")

    async def resume(self) -> None:
        """Start the scheduled checks again."""
        await self._connection.call("POST", self._path + "/resume")

    async def test(self) -> None:
        """Send a trial alert to each target."""
        await self._connection.call("POST", self._path + "/test")

    async def remove(self) -> None:
        """Delete it with its history."""
        await self._connection.call("DELETE", self._path)
