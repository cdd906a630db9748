"""Gathers, from all the labelled data, which wordings mean the same and what their values look like."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from . import sheets
from .project import DATA


@dataclass(frozen=True)
class Field:
    wordings: list[str]
    values: list[str]


@dataclass(frozen=True)
class Topic:
    """Fields that stand together on a page, and so must be told apart."""

    site: str  # empty for the glossary, which labels no page
    fields: list[Field]


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip()]


def _glossary() -> Iterator[Topic]:
    for file in sorted((DATA / "glossary").glob("*.txt")):
        for topic in file.read_text().split("=== ")[1:]:
            lines = (line.partition("|") for line in topic.splitlines()[1:] if line.strip())
            yield Topic("", [Field(_items(wordings), _items(values)) for wordings, _, values in lines])


def _sheet_fields(block: sheets.Block) -> Iterator[Field]:
    for row in block.rows:
        for text in row:
            found = sheets.marks(text)
            for mark in found:
                label = [sheets.plain(row[0])] if block.sort == "pairs" and len(found) == 1 else []
                # The word after a number is its unit, or what it counts.
                after = text[text.index(mark) + 1]
                if block.sort == "line" and mark.kind == "number" and isinstance(after, str) and after.strip(" %()"):
                    label = [after]
                yield Field(label + mark.asks, mark.cuts if mark.kind == "text" else [])


def _sheets() -> Iterator[Topic]:
    for sheet in sheets.load():
        fields = [field for block in sheet.blocks for field in _sheet_fields(block)]
        yield Topic(sheet.site, fields + [Field(mark.asks, []) for mark in sheet.absent])


def _labels() -> Iterator[Topic]:
    for file in sorted((DATA / "asks").glob("*.jsonl")):
        for line in file.read_text().strip().split("\n"):
            case, fields = json.loads(line), []
            for fact in case["facts"]:
                values = fact["accepted"][0] if fact.get("many") and fact["accepted"] else fact["accepted"]
                fields.append(Field(fact["asks"], values[:4] if fact["type"] == "text" else []))
            yield Topic(case["site"], fields)


def load() -> list[Topic]:
    return [*_glossary(), *_sheets(), *_labels()]
