# /// script
# requires-python = ">=3.11"
# dependencies = [
#     "autoscraper==1.1.14",
#     "beautifulsoup4==4.12.3",  # with later ones autoscraper cannot reread the page that it learned on
#     "frostwork==0.2.2",
#     "htmldate==1.11.0",
#     "lxml==6.2.1",
#     "parsel==1.12.1",
#     "scrapling==0.5",
#     "trafilatura==2.4.0",
# ]
# ///
"""Answers a request of the command in this folder with the Python peer that the argument names."""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import frostwork
import htmldate
import parsel
import scrapling
import trafilatura
from autoscraper import AutoScraper
from bs4 import BeautifulSoup

Answer = dict[str, list[str]]


class Field(NamedTuple):
    name: str
    css: str
    attr: str
    many: bool

    def query(self) -> str:
        return f"{self.css}::attr({self.attr})" if self.attr else f"{self.css} ::text"


class Job(NamedTuple):
    files: list[Path]
    url: str | None
    fields: tuple[Field, ...]

    def html(self) -> str:
        return self.files[0].read_text("utf-8")


def with_parsel(job: Job) -> list[Answer]:
    page = parsel.Selector(body=job.files[0].read_bytes(), encoding="utf-8", type="html")
    return [{field.name: page.css(field.query()).getall() for field in job.fields}]


@cache
def frostwork_page(fields: tuple[Field, ...]) -> frostwork.Page:
    """Compiles the selectors once. Those that frostwork does not support give nothing."""
    page = frostwork.Page(strict=False)
    for field in fields:
        page = page.field_all(field.name, field.query())
    return page


def with_frostwork(job: Job) -> list[Answer]:
    return [frostwork_page(job.fields).extract(job.files[0].read_bytes(), encoding="utf-8").to_dict()]


def with_scrapling(job: Job) -> list[Answer]:
    """Saves each element on the first page, and lets Scrapling relocate it where the selector fails."""
    storage = {"storage_file": str(job.files[0].with_suffix(".db"))}
    answers = []
    for file in job.files:
        page = scrapling.Selector(file.read_text("utf-8"), adaptive=True, storage_args=storage)
        answers.append({field.name: relocate(page, field, is_first=file == job.files[0]) for field in job.fields})
    return answers


def relocate(page: scrapling.Selector, field: Field, is_first: bool) -> list[str]:
    matches = list(page.css(field.css, identifier=field.name, auto_save=is_first, adaptive=not is_first))
    if field.many and len(matches) == 1:  # only the first of a list is saved
        matches += matches[0].find_similar()
    gap = " " if field.many else ""  # its parser drops the spaces between elements
    return [str(m.attrib.get(field.attr, "") if field.attr else m.get_all_text(gap)) for m in matches]


def with_autoscraper(job: Job) -> list[Answer]:
    """Learns each field from its text on the first page. A list takes similar matches, and a value the exact one."""
    scraper, answers = AutoScraper(), []
    with suppress(ValueError):  # its parser fails on some attribute names, and it then reads nothing
        first = BeautifulSoup(job.html(), "lxml")
        scraper.build(html=job.html(), wanted_dict={field.name: examples_of(field, first) for field in job.fields})
    for file in job.files:
        similar, exact = {}, {}
        with suppress(ValueError):
            similar, exact = scraper.get_result(html=file.read_text("utf-8"), group_by_alias=True, unique=True)
        answers.append({f.name: (similar if f.many else exact).get(f.name, []) for f in job.fields})
    return answers


def examples_of(field: Field, soup: BeautifulSoup) -> list[str]:
    texts = [str(m.get(field.attr, "") if field.attr else m.get_text()).strip() for m in soup.select(field.css)]
    return list(filter(None, texts))[: None if field.many else 1]


def with_metadata(job: Job) -> list[Answer]:
    found = trafilatura.extract_metadata(job.html(), default_url=job.url)
    return [{"title": [found.title or ""], "author": (found.author or "").split("; "), "date": [found.date or ""]}]


def with_htmldate(job: Job) -> list[Answer]:
    return [{"date": [htmldate.find_date(job.html(), url=job.url, original_date=True) or ""]}]


def with_trafilatura(job: Job) -> list[Answer]:
    return [{"text": [trafilatura.extract(job.html(), url=job.url) or ""]}]


PEERS: dict[str, Callable[[Job], list[Answer]]] = {
    "parsel": with_parsel,
    "frostwork": with_frostwork,
    "Scrapling": with_scrapling,
    "autoscraper": with_autoscraper,
    "trafilatura metadata": with_metadata,
    "htmldate": with_htmldate,
    "trafilatura": with_trafilatura,
}


def refuse_network(event: str, _: tuple[object, ...]) -> None:
    """Saved pages name real hosts, which no peer may reach."""
    if event.startswith("socket."):
        sys.exit(f"a peer tried to use the network: {event}")


def main() -> None:
    sys.addaudithook(refuse_network)
    work, request = PEERS[sys.argv[1]], json.load(sys.stdin)
    jobs = [
        Job([Path(name) for name in job["files"]], job["url"] or None, tuple(Field(**f) for f in job["fields"]))
        for job in request["jobs"]
    ]
    answers = [work(job) for job in jobs]
    start = time.process_time()
    for job in jobs:
        for _ in range(request["rounds"]):
            work(job)
    json.dump({"answers": answers, "seconds": (time.process_time() - start) / max(request["rounds"], 1)}, sys.stdout)


if __name__ == "__main__":
    main()
