"""Crawls as jobs of the server."""

import asyncio

import pytest
from shop import NAMES, RECIPE, Product, Shop
from typing_extensions import assert_type

from dowse_client import AsyncDowse, CrawlFailed, Dowse, InvalidRequest, NotFound


def test_a_listing_becomes_models_and_is_picked_up_again(dowse: Dowse, shop: Shop) -> None:
    crawl = dowse.crawl(shop.url + "/lamps", Product)
    products = [assert_type(page.data, Product) for page in crawl]
    assert {one.name: one.price.amount for one in products} == {name: 20 + n for n, name in enumerate(NAMES)}
    assert (crawl.status().status, crawl.status().filled) == ("done", {"name": 8, "price": 8})
    assert dowse.crawls()[0].id == crawl.id
    with Dowse() as later:
        assert [page.data for page in later.get_crawl(crawl.id, Product).results(after=5)] == products[5:]
    crawl.remove()
    with pytest.raises(NotFound):
        dowse.get_crawl(crawl.id)


def test_results_come_while_it_runs_and_outlast_a_cancel(dowse: Dowse, shop: Shop) -> None:
    crawl = dowse.crawl([shop.url + "/lamps/0", shop.url + "/held"], Product, recipe=RECIPE)
    results = iter(crawl)
    assert next(results).data.name == NAMES[0]
    assert crawl.status().status == "running"
    assert crawl.cancel().status == "cancelled"
    assert list(results) == [] and len(list(crawl)) == 1


def test_a_site_becomes_markdown(shop: Shop) -> None:
    async def work() -> dict[str, str]:
        async with AsyncDowse() as dowse:
            crawl = await dowse.crawl_markdown(shop.url + "/guide/", include=["/guide/*"])
            return {page.data.title: page.data.markdown async for page in crawl}

    pages = asyncio.run(work())
    assert list(pages) == ["Guide", "Care"] and "**dry**" in pages["Care"]


def test_a_crawl_that_fails_does_not_look_finished(dowse: Dowse, shop: Shop) -> None:
    with pytest.raises(CrawlFailed, match="sitemap"):
        list(dowse.crawl_markdown(sitemap=shop.url + "/nowhere.xml"))


def test_a_crawl_needs_a_start_and_something_to_read(dowse: Dowse, shop: Shop) -> None:
    with pytest.raises(TypeError, match="crawl_markdown"):
        dowse.crawl(shop.url)
    with pytest.raises(InvalidRequest):
        dowse.crawl(want=Product)
