"""What was read from one page, and from one list."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, cast

from ._errors import FieldError, PageError, page_error
from ._models import Document
from ._shape import Shape, T


class Result(Generic[T]):
    """One page: its `data`, or the `error` that stands in its way, and how it was read."""

    def __init__(self, reply: dict[str, Any], shape: Shape[T], recipe: Mapping[str, Any] | None = None) -> None:
        self.raw = reply
        """The server's whole answer."""
        self.url: str = reply.get("source", "")
        self.missing: dict[str, str] = reply.get("reasons", {})
        """The reason for each field that the server found no value for."""
        self.confidence: dict[str, float] = reply.get("confidence", {})
        self.selectors: dict[str, str] = reply.get("selectors", {})
        self.healed: list[str] = reply.get("healed", [])
        self.warnings: list[str] = reply.get("warnings", [])
        self.recipe: dict[str, Any] = dict(reply.get("recipe") or recipe or {})
        """The recipe that was found or healed, or else the one that was sent."""
        self.error: PageError | FieldError | None = page_error(reply)
        if self.error is None:
            try:
                self._data = shape.build(reply) if "typed" in reply else cast(T, Document.model_validate(reply))
            except FieldError as error:
                self.error = error

    @property
    def ok(self) -> bool:
        """Whether `data` can be used."""
        return self.error is None

    @property
    def data(self) -> T:
        """The model, or the typed values for plain fields. It raises `error` if there is one."""
        if self.error:
            raise self.error
        return self._data

    def __repr__(self) -> str:
        return f"Result({self.url!r}, {self.error or self._data!r})"


class Items(list[T]):
    """The rows of a list. `next` is the address of the page that follows them, if there is one."""

    def __init__(self, rows: Iterable[T], reply: dict[str, Any]) -> None:
        super().__init__(rows)
        self.raw = reply
        self.next: str | None = reply["next"]
        self.recipe: dict[str, Any] = reply["recipe"] or {}
        self.warnings: list[str] = reply.get("warnings", [])
