"""What the user wants, as keys of a request, and the server's typed values as the user's model."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, Generic, cast, get_origin

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypeVar

from ._errors import FieldError, MissingField
from ._request import Fields, field_keys

T = TypeVar("T", default=Any)

_Schema = Mapping[str, Any]
_Path = tuple[str | int, ...]

_ANYTHING: _Schema = {}
_DECIMAL = re.compile(r"-?\d+(\.\d+)?")
_MONTH = re.compile(r"\d{4}-\d\d")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT.+")
_EXPLANATIONS = {
    "absent": "dowse did not find it",
    "ambiguous": "several values fit",
    "invalid": "what the page shows is not of its type",
    "drifted": "its selector now lands on something else",
}


class Shape(Generic[T]):
    """A model, or plain fields, whose values stay as the server gives them."""

    def __init__(self, want: type[T] | Fields | None) -> None:
        self._adapter: TypeAdapter[T] | None = None
        self.keys: dict[str, Any] = {}
        if isinstance(want, type) or get_origin(want):
            self._adapter, self.keys["schema"] = _compile(cast(Any, want))
        elif want is not None:
            self.keys = field_keys(want)

    def build(self, reply: Mapping[str, Any]) -> T:
        """Return the values of a page, or its rows."""
        schema, want = self.keys.get("schema", {}), self.keys.get("want", {})
        is_list = "rows" in reply or schema.get("type") == "array" or want.get("container") or want.get("row")
        typed = [row["typed"] for row in reply.get("rows", [])] if is_list else reply["typed"]
        return self.validate(typed, reply)

    def validate(self, typed: Any, reply: Mapping[str, Any]) -> T:
        if self._adapter is None:
            return cast(T, typed)
        fitting = _Fitting(self.keys["schema"])
        try:
            # Even a strict model has to take a date as a text and a duration as seconds.
            return self._adapter.validate_python(fitting.fit(typed, self.keys["schema"], ()), strict=False)
        except ValidationError as error:
            raise _field_error(error, typed, reply, fitting.unfit) from error


@lru_cache(maxsize=256)
def _compile(model: Any) -> tuple[TypeAdapter[Any], dict[str, Any]]:
    adapter = TypeAdapter(model)
    return adapter, adapter.json_schema()


class _Fitting:
    """Makes the conversions that pydantic does not, guided by the model's own schema."""

    def __init__(self, root: _Schema) -> None:
        self._definitions: Mapping[str, _Schema] = root.get("$defs", {})
        self._known: dict[int, list[_Schema]] = {}
        self.unfit: set[_Path] = set()

    def fit(self, value: Any, schema: _Schema, path: _Path) -> Any:
        branches = self._branches(schema)
        schema = branches[0]
        if isinstance(value, list):
            return [self.fit(one, schema.get("items", _ANYTHING), (*path, at)) for at, one in enumerate(value)]
        if isinstance(value, dict) and "properties" in schema:
            return self._fit_object(value, schema, path)
        if schema.get("type") in ("number", "integer"):
            return _as_number(value, {branch.get("type") for branch in branches})
        if schema.get("format") == "date" and _TIME.fullmatch(str(value)):
            return value.partition("T")[0]
        return value

    def _fit_object(self, values: dict[str, Any], schema: _Schema, path: _Path) -> dict[str, Any]:
        fitted = dict(values)
        for name, inner in schema["properties"].items():
            branches = self._branches(inner)
            if name in fitted:
                fitted[name] = self.fit(fitted[name], inner, (*path, name))
                if _is_unfit(fitted[name], branches):
                    del fitted[name]
                    self.unfit.add((*path, name))
            if name in schema.get("required", ()) and {"type": "null"} in branches:
                fitted.setdefault(name, None)
        return fitted

    def _branches(self, schema: _Schema) -> list[_Schema]:
        """Return what a schema allows, with null last. Every row asks the same, so the answers are kept."""
        if id(schema) not in self._known:
            self._known[id(schema)] = sorted(self._resolve(schema), key=lambda branch: branch.get("type") == "null")
        return self._known[id(schema)]

    def _resolve(self, schema: _Schema) -> list[_Schema]:
        if "$ref" in schema:
            return self._resolve(self._definitions[schema["$ref"].rpartition("/")[2]])
        return [branch for one in schema.get("anyOf", ()) for branch in self._resolve(one)] or [schema]


def _as_number(value: Any, kinds: set[Any]) -> Any:
    """Take a decimal string or money. A Decimal's schema allows a string, which keeps its digits."""
    text = value.get("amount") if isinstance(value, dict) else value
    if not isinstance(text, str) or not _DECIMAL.fullmatch(text):
        return value
    if "string" in kinds:
        return text
    number = Decimal(text)
    return int(number) if "integer" in kinds and number == int(number) else float(number)


def _is_unfit(value: Any, branches: list[_Schema]) -> bool:
    """Report a fraction for an int or a month for a day. Rounding either would make up a value."""
    is_month = isinstance(value, str) and _MONTH.fullmatch(value)
    if not is_month and not isinstance(value, float):
        return False
    kinds = {branch.get("format", branch.get("type")) for branch in branches} - {"null"}
    return kinds <= {"date", "date-time"} if is_month else kinds == {"integer"}


def _field_error(error: ValidationError, typed: Any, reply: Mapping[str, Any], unfit: set[_Path]) -> FieldError:
    reasons, faults, kind = {}, [], FieldError
    for fault in error.errors():
        path = fault["loc"]
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
        if fault["type"] == "missing":
            kind, reason = MissingField, "invalid" if path in unfit else _reason(reply, path)
            faults.append(f"{name} is {reason} ({_EXPLANATIONS.get(reason, 'it has no value')})")
        else:
            reason = "invalid"
            faults.append(f"{name or 'the result'} cannot be {fault['input']!r:.80} ({fault['msg']})")
        reasons[name] = reason
    url, more = reply.get("source", ""), f", and {len(faults) - 5} more" if len(faults) > 5 else ""
    remedy = "give the field a default or a closer description" if kind is MissingField else "change the model"
    message = f"{url or 'the page'}: {', '.join(faults[:5])}{more}; {remedy}"
    return kind(message, url=url, reasons=reasons, partial=typed)


def _reason(reply: Mapping[str, Any], path: _Path) -> str:
    record = reply["rows"][path[0]] if isinstance(path[0], int) and reply.get("rows") else reply
    name = ".".join(step for step in path if isinstance(step, str))
    return str((record.get("reasons") or {}).get(name, "absent"))
