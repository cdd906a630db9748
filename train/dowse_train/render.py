"""Turns a sheet into labelled pages, each in other markup."""

import json
import random
import re
from html import escape
from pathlib import Path
from typing import Any

from . import sheets
from .sheets import Block, Sheet, Text, marks, plain

# Each ask of a sheet is put to one of this many pages.
PAGES = 2

# How pages mark up labelled values: the block around them, and each pair.
_PAIRS = [
    ("<table{c}>{rows}</table>", "<tr><th>{label}</th><td{v}>{value}</td></tr>"),
    ("<table{c}>{rows}</table>", "<tr><td{l}>{label}</td><td{v}>{value}</td></tr>"),
    ("<table{c}>{rows}</table>", "<tr><td><b>{label}:</b></td><td{v}>{value}</td></tr>"),
    ("<dl{c}>{rows}</dl>", "<dt>{label}</dt><dd{v}>{value}</dd>"),
    ("<dl{c}>{rows}</dl>", "<div><dt{l}>{label}:</dt><dd{v}>{value}</dd></div>"),
    ("<div{c}>{rows}</div>", "<div{r}><div{l}>{label}</div><div{v}>{value}</div></div>"),
    ("<div{c}>{rows}</div>", "<div{r}><p{l}>{label}</p><p{v}>{value}</p></div>"),
    ("<div{c}>{rows}</div>", "<div{r}><span{l}>{label}</span> <span{v}>{value}</span></div>"),
    ("<ul{c}>{rows}</ul>", "<li{r}><span{l}>{label}</span><span{v}>{value}</span></li>"),
    ("<div{c}>{rows}</div>", "<div{r}><h4>{label}</h4><p{v}>{value}</p></div>"),
    ("<div{c}>{rows}</div>", "<div{r}><div{v}>{value}</div><div{l}>{label}</div></div>"),
    ("<div{c}>{rows}</div>", "<p><strong>{label}:</strong> {value}</p>"),
    ("<ul{c}>{rows}</ul>", "<li>{label}: {value}</li>"),
    ("<ul{c}>{rows}</ul>", "<li{r}><span{l}>{label}: </span><span{v}>{value}</span></li>"),
    ("<div{c}>{rows}</div>", "<span{l}>{label}:</span> {value}<br>"),
]
_MENU = [
    "Home",
    "About",
    "Contact",
    "Search",
    "Help",
    "Log in",
    "Sign up",
    "News",
    "Browse",
    "Popular",
    "Saved (0)",
    "Blog",
    "FAQ",
    "Privacy",
    "Terms",
]
_PLAIN_NAMES = [
    "row",
    "item",
    "box",
    "col",
    "cell",
    "text",
    "inner",
    "wrap",
    "block",
    "content",
    "entry",
    "field",
    "group",
]


class Page:
    """One rendering of a sheet, which notes the facts that it shows."""

    def __init__(self, sheet: Sheet, turn: int, chance: random.Random) -> None:
        self.sheet, self.turn, self.chance = sheet, turn, chance
        self.facts: list[dict[str, Any]] = []
        self.naming = chance.choice(["none", "plain", "plain", "hashed", "telling"])
        self.whole = " ".join(plain(text) for block in sheet.blocks for row in block.rows for text in row)

    def note(self, kind: str, asks: list[str], accepted: list[Any], many: bool = False) -> None:
        asks = asks[(self.turn + len(asks[0])) % PAGES :: PAGES] if asks else []
        asks = [f"the {ask}" if self.takes_article(ask) else ask for ask in asks]
        self.facts.append({"type": kind, "many": many, "asks": asks, "accepted": accepted, "shown": True})

    def takes_article(self, ask: str) -> bool:
        is_noun = re.fullmatch(r"(?!wh|how|is |has |can |does )[a-z]+( [a-z]+)?", ask) is not None
        return is_noun and self.chance.random() < 0.2

    def name(self, telling: str = "") -> str:
        """Returns a class attribute in this page's manner."""
        match self.naming:
            case "none":
                return ""
            case "hashed":
                return f' class="css-{self.chance.getrandbits(24):x}"'
            case "telling" if re.fullmatch(r"[a-zA-Z]+( [a-zA-Z]+)?", telling):
                return f' class="{telling.lower().replace(" ", "-")}"'
        return f' class="{self.chance.choice(_PLAIN_NAMES)}"'

    def text(self, text: Text, wrapped: float = 0.3) -> str:
        markup = ""
        for part in text:
            if isinstance(part, str):
                markup += escape(part)
                continue
            self.note(part.kind, part.asks, part.cuts)
            value = escape(part.cuts[0])
            if self.chance.random() < wrapped:
                tag = self.chance.choice(["span", "span", "b", 'a href="/x"' if part.kind == "text" else "strong"])
                value = f"<{tag}{self.name(part.asks[0] if part.asks else '')}>{value}</{tag.split()[0]}>"
            markup += value
        return markup.strip()

    def pairs(self, block: Block) -> str:
        around, pair = self.chance.choice(_PAIRS)
        names, rows = {"r": self.name(), "l": self.name("label"), "v": self.name("value")}, ""
        for label, *values in block.rows:
            value = [part for text in values for part in text]
            found = marks(value)
            is_only = len(found) == 1 and not marks(label) and self.whole.count(plain(label)) == 1
            # A fact that is left out is the hardest kind of absent one: all its neighbours are there.
            if is_only and self.whole.count(found[0].cuts[0]) == 1 and self.chance.random() < 0.14:
                self.note(found[0].kind, [*found[0].asks, plain(label).lower()], [])
                continue
            if is_only and 2 * len(found[0].cuts[0]) > len(plain(value)):
                self.note(found[0].kind, [plain(label).lower()], found[0].cuts)
            rows += pair.format(label=self.text(label), value=self.text(value, 0.15), **names)
        return around.format(c=self.name("details"), rows=rows)

    def table(self, block: Block) -> str:
        head, *body = [[self.text(cell, 0.1) for cell in row] for row in block.rows]
        style = self.chance.choice(["thead", "thead", "th", "row th", "td", "div"])
        if style == "div":
            lines = ["".join(f"<div>{cell}</div>" for cell in row) for row in [head, *body]]
            return f'<div><div class="head">{lines[0]}</div>' + "".join(f"<div>{x}</div>" for x in lines[1:]) + "</div>"
        head_tag, first_tag = "td" if style == "td" else "th", "th" if style == "row th" else "td"
        markup = "<tr>" + "".join(f"<{head_tag}>{cell}" for cell in head)
        if style == "thead":
            markup = f"<thead>{markup}</thead>"
        for first, *cells in body:
            markup += f"<tr><{first_tag}>{first}" + "".join(f"<td>{cell}" for cell in cells)
        return f"<table{self.name()}>{markup}</table>"

    def items(self, items: list[str], tags: list[str], separators: list[str]) -> str:
        tag, name = self.chance.choice(tags), self.name()
        if not tag:
            return f"<p{name}>{self.chance.choice(separators).join(items)}</p>"
        inner = " ".join(f"<{tag}{name}>{item}</{tag.split()[0]}>" for item in items)
        return f"<ul>{inner}</ul>" if tag == "li" else f"<div{self.name()}>{inner}</div>"

    def block(self, block: Block) -> str:
        for kind, column, asks in block.lists:
            rows = block.rows[1:] if block.sort == "table" else block.rows
            self.note(kind, asks, [[plain(row[column]).strip() for row in rows if column < len(row)]], many=True)
        row = block.rows[0]
        match block.sort:
            case "pairs":
                return self.pairs(block)
            case "table":
                return self.table(block)
            case "list":
                return self.items([self.text(item[0]) for item in block.rows], ["li", "li", "span", "div", ""], [", "])
            case "line":
                return self.items([self.text(part, 0.4) for part in row], ["", "", "li", "div"], [" · ", " | ", " • "])
            case "crumbs":
                links = " › ".join(f'<a href="/c">{self.text(part, 0)}</a>' for part in row)
                return f"<nav{self.name('breadcrumb')}>{links}</nav>"
            case "title":
                return f"<h1{self.name('title')}>{self.text(row[0], 0)}</h1>"
            case "section":
                return f"<h2>{self.text(row[0], 0)}</h2>"
            case "card":
                tag = self.chance.choice(["h3", "h3", "div"])
                return f"<{tag}{self.name('name')}>{self.text(row[0], 0)}</{tag}>"
        return f"<p>{self.text(row[0], 0.12)}</p>"

    def description(self, paragraphs: list[str]) -> str:
        """Gives some pages a text of several paragraphs, which sheets have no notation for."""
        heading = self.chance.choice(["Description", "About", "Overview", "Summary", ""])
        asks = [self.chance.choice(["description", "the full description", "the summary", "the descriptive text"])]
        self.facts.append({"type": "text", "asks": asks, "accepted": [" ".join(paragraphs)], "shown": True})
        markup = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
        return f"<section><h2>{heading}</h2>{markup}</section>" if heading else f'<div class="desc">{markup}</div>'

    def main(self, blocks: list[Block]) -> str:
        markup, closing, card = "", {"section": "", "card": ""}, self.name("card")
        for block in blocks:
            if block.sort == "section":
                markup += closing["card"] + closing["section"] + f"<section{self.name()}>"
                closing = {"section": "</section>", "card": ""}
            elif block.sort == "card":
                markup += closing["card"] + f"<div{card}>"
                closing["card"] = "</div>"
            markup += self.block(block)
        return markup + closing["card"] + closing["section"]

    def menu(self) -> str:
        return "".join(f'<li><a href="/{len(item)}">{item}</a></li>' for item in self.chance.sample(_MENU, 5))

    def html(self) -> str:
        blocks = self.sheet.blocks
        prose = [block for block in blocks if block.sort == "prose" and len(plain(block.rows[0][0])) > 40]
        if len(prose) > 1 and self.chance.random() < 0.4:
            main = self.main([block for block in blocks if block not in prose])
            main += self.description([plain(block.rows[0][0]) for block in prose])
        else:
            main = self.main(blocks)
        for mark in self.sheet.absent:
            self.note(mark.kind, mark.asks, [])
        title = next((plain(block.rows[0][0]) for block in blocks if block.sort == "title"), "")
        tag = self.chance.choice(["main", "div", "article"])
        return (
            f'<!doctype html><html lang="{self.sheet.language}"><meta charset="utf-8"><title>{escape(title)}</title>'
            f"<header><nav><ul>{self.menu()}</ul></nav></header><{tag}>{main}</{tag}>"
            f"<footer><ul>{self.menu()}</ul></footer>"
        )


def write(path: Path, seed: int) -> None:
    """Writes the pages of all sheets as a file of labels."""
    with path.open("w") as out:
        for sheet in sheets.load():
            for turn in range(PAGES):
                page = Page(sheet, turn, random.Random(f"{seed} {sheet.site} {turn}"))
                case = {"site": sheet.site, "url": "https://example.com/p", "html": page.html(), "facts": page.facts}
                out.write(json.dumps(case, ensure_ascii=False) + "\n")
