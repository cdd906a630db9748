"""Reads fact sheets: invented pages in a terse notation, which data/README.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .project import DATA

KINDS = {"t": "text", "n": "number", "m": "money", "d": "date", "s": "duration", "b": "boolean"}
_MARK = re.compile(r"\{([^{}|]*)\|([tnmdsb])\|([^{}|]*)\}")


@dataclass(frozen=True)
class Mark:
    """An answer within a text."""

    cuts: list[str]  # the first is what the page shows
    kind: str
    asks: list[str]


Text = list[str | Mark]


@dataclass
class Block:
    """Lines of one sort that follow each other. A row is a label and its value, a table's cells, or a line's parts."""

    sort: str
    rows: list[list[Text]]
    # Asks for a whole column: its kind, its index and the asks.
    lists: list[tuple[str, int, list[str]]] = field(default_factory=list)


@dataclass
class Sheet:
    site: str
    language: str
    blocks: list[Block] = field(default_factory=list)
    absent: list[Mark] = field(default_factory=list)


def plain(text: Text) -> str:
    return "".join(part if isinstance(part, str) else part.cuts[0] for part in text)


def marks(text: Text) -> list[Mark]:
    return [part for part in text if isinstance(part, Mark)]


def _asks(text: str) -> list[str]:
    return [ask.strip() for ask in text.split(";") if ask.strip()]


def _split(line: str, separator: str) -> list[Text]:
    """Cuts a line at the separators that stand outside its marks."""
    texts: list[Text] = [[]]
    parts = _MARK.split(line)
    for at in range(0, len(parts), 4):
        first, *others = parts[at].split(separator)
        texts[-1].append(first)
        texts += [[other] for other in others]
        if at + 1 < len(parts):
            value, kind, asks = parts[at + 1 : at + 4]
            texts[-1].append(Mark([value] if "://" in value else value.split("//"), KINDS[kind], _asks(asks)))
    return texts


_SORTS = {"^ ": "crumbs", "# ": "title", "## ": "section", "### ": "card", "~ ": "line", "- ": "list", "| ": "table"}
_SEPARATORS = {"crumbs": " > ", "line": " · ", "table": "|", "pairs": " :: "}


def _add(sheet: Sheet, line: str) -> None:
    if line.startswith("! "):
        kind, asks = line[2:].split("|", 1)
        sheet.absent.append(Mark([], KINDS[kind.strip()], _asks(asks)))
    elif line.startswith("= "):
        head, asks = line[2:].split("|", 1)
        kind, _, column = head.strip().partition(" ")
        sheet.blocks[-1].lists.append((KINDS[kind], int(column or 1) - 1, _asks(asks)))
    else:
        start = next((start for start in _SORTS if line.startswith(start)), "")
        sort = _SORTS.get(start, "pairs" if " :: " in line else "prose")
        row = _split(line[len(start) :].removesuffix("|"), _SEPARATORS.get(sort, "\n"))
        if sort in ("pairs", "table", "list") and sheet.blocks and sheet.blocks[-1].sort == sort:
            sheet.blocks[-1].rows.append(row)
        else:
            sheet.blocks.append(Block(sort, [row]))


def load() -> Iterator[Sheet]:
    for file in sorted((DATA / "sheets").glob("*.txt")):
        for number, text in enumerate(re.split(r"^=== ", file.read_text(), flags=re.MULTILINE)[1:]):
            head, *lines = text.splitlines()
            sheet = Sheet(f"{file.stem}-{number}", head.split()[0])
            for line in filter(None, map(str.strip, lines)):
                _add(sheet, line)
            yield sheet
