"""Reading pages, lists and markdown, with and without `await`."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
import pytest
from pydantic import HttpUrl
from shop import LAMP, NAMES, RECIPE, Product, Shop, listing
from typing_extensions import assert_type

from dowse_client import AsyncCrawl, AsyncDowse, AsyncWatch, Crawl, Dowse, Gone, Html, Item, MissingField, Watch
from dowse_client._request import field_keys

PRICE = {"amount": "64.00", "currency": "EUR"}


@pytest.mark.parametrize(
    "want",
    [
        "price:money:the current price",
        ["price:money"],
        [{"name": "price", "type": "money"}],
        {"fields": [{"name": "price", "type": "money"}]},
        {"type": "object", "properties": {"price": {"type": "string", "format": "money"}}},
    ],
)
def test_plain_fields_give_a_dict(dowse: Dowse, want: Any) -> None:
    assert dowse.read(Html(LAMP), want) == {"price": PRICE}


def test_the_short_form_is_that_of_the_command() -> None:
    short = ["a", "b:the b", "c:date[]", "d : url : see: this", "e::why", "r[].x", "r[].s[].y:number"]
    inner = {"name": "s", "many": True, "fields": [{"name": "y", "type": "number"}]}
    assert field_keys(short)["want"]["fields"] == [
        {"name": "a"},
        {"name": "b", "ask": "the b"},
        {"name": "c", "type": "date", "many": True},
        {"name": "d", "type": "url", "ask": "see: this"},
        {"name": "e", "ask": "why"},
        {"name": "r", "many": True, "fields": [{"name": "x"}, inner]},
    ]


def test_a_page_is_a_url_a_response_or_markup(dowse: Dowse, shop: Shop) -> None:
    url = shop.url + "/lamp"
    for page in (url, HttpUrl(url), httpx.URL(url)):
        assert assert_type(dowse.extract(page, RECIPE), Any)["price"] == PRICE
    response = httpx.get(url, trust_env=False)
    del shop.pages["/lamp"]
    assert f"[care guide]({shop.url}/care)" in dowse.markdown(response).markdown
    with pytest.raises(TypeError, match="Html"):
        dowse.markdown(LAMP)


def test_a_found_recipe_rereads_a_sibling_with_no_model(dowse: Dowse, shop: Shop) -> None:
    found = dowse.read_result(shop.url + "/lamps/0", Product)
    assert found.confidence["price"] > 0.5 and found.selectors["name"]
    again = dowse.extract_result(shop.url + "/lamps/1", found.recipe, Product)
    assert (again.data.name, again.raw["usage"]["decisions"], again.recipe) == (NAMES[1], 0, found.recipe)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_recipe_file_is_read_as_it_was_saved(dowse: Dowse, tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "lamp.json"
    path.write_text(json.dumps(RECIPE, indent=1), encoding=encoding, newline="\r\n")
    assert dowse.extract(Html(LAMP), path)["price"] == dowse.extract(Html(LAMP), str(path))["price"] == PRICE


def test_many_pages_come_in_order_and_fail_alone(dowse: Dowse, shop: Shop) -> None:
    shop.pages["/unpriced"] = LAMP.replace('class="buy"', "")
    paths = ["/nowhere", "/unpriced", *(f"/lamps/{n % 8}" for n in range(40))]
    gone, unpriced, *rest = dowse.extract_many((shop.url + path for path in paths), RECIPE, Product, no_heal=True)
    assert [result.data.name for result in rest] == NAMES * 5
    assert isinstance(unpriced.error, MissingField) and unpriced.missing == {"price": "absent"}
    assert not gone.ok and "gone" in repr(gone)
    with pytest.raises(Gone, match="/nowhere"):
        _ = gone.data


def test_items_have_the_usual_columns(dowse: Dowse, shop: Shop) -> None:
    items = dowse.items(shop.url + "/lamps")
    assert isinstance(items[0], Item) and items.next == shop.url + "/lamps?page=2"
    assert (items[0].title, items[0].link, str(items[0].price)) == (NAMES[0], shop.url + "/lamps/0", "20.00 EUR")


def test_items_take_a_model_or_fields_over_several_pages(dowse: Dowse, shop: Shop) -> None:
    assert [item.name for item in dowse.items(shop.url + "/lamps", Product, pages=5)] == NAMES
    assert dowse.items(shop.url + "/lamps", ["name"]) == [{"name": name} for name in NAMES[:4]]


def test_a_list_that_breaks_off_keeps_its_rows(dowse: Dowse, shop: Shop) -> None:
    shop.pages["/lamps"] = listing(range(4), "/nowhere")
    with pytest.raises(Gone) as raised:
        dowse.items(shop.url + "/lamps", pages=2)
    assert [row["title"] for row in raised.value.partial] == NAMES[:4]


def test_markdown_comes_whole_or_in_parts(dowse: Dowse, shop: Shop) -> None:
    whole, part = dowse.markdown(shop.url + "/lamp"), dowse.markdown(shop.url + "/lamp", max_chars=200)
    assert "**solid brass**" in whole.markdown and whole.next_offset is None
    assert len(part.markdown) <= 200 and part.next_offset


def test_async_calls_run_side_by_side(shop: Shop) -> None:
    async def work() -> list[str]:
        async with AsyncDowse() as dowse:
            held = asyncio.create_task(dowse.extract(shop.url + "/held", RECIPE, Product))
            await asyncio.to_thread(shop.holding.wait, 30)
            names = [one.data.name async for one in dowse.extract_many([shop.url + "/lamps/0"], RECIPE, Product)]
            assert not held.done()
            shop.released.set()
            return [*names, (await held).name]

    assert asyncio.run(work()) == [NAMES[0], "Harbour desk lamp"]


def test_blocking_calls_work_inside_a_loop_and_from_threads(dowse: Dowse, shop: Shop) -> None:
    def name(number: int) -> str:
        return next(dowse.extract_many([f"{shop.url}/lamps/{number}"], RECIPE, Product)).data.name

    async def notebook() -> str:
        return name(0)

    assert asyncio.run(notebook()) == NAMES[0]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(name, range(8))) == NAMES


@pytest.mark.parametrize("twins", [(Dowse, AsyncDowse), (Crawl, AsyncCrawl), (Watch, AsyncWatch)])
def test_both_forms_have_the_same_calls(twins: tuple[type, type]) -> None:
    blocking, awaited = ({name for name in dir(one) if not name.startswith("_")} for one in twins)
    assert blocking == awaited
