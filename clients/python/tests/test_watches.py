"""Watches of values, lists and texts."""

from datetime import timedelta

import pytest
from shop import NAMES, RECIPE, Product, Shop, article, product
from typing_extensions import assert_type

from dowse_client import Dowse, Gone, InvalidRequest, LoginRequired, MissingField, NotFound
from dowse_client._blocking import _finish


def test_a_model_is_watched_from_start_to_end(dowse: Dowse, shop: Shop) -> None:
    watch = dowse.watch("lámp 1.0", shop.url + "/lamp", Product, every=timedelta(hours=2), when=["price < 60"])
    assert assert_type(watch.last(), Product).price.amount == 64
    assert watch.check() == []
    shop.pages["/lamp"] = product("Harbour desk lamp", 55)
    assert [(alert.event, alert.changed) for alert in watch.check()] == [("changed", ["price"])]
    assert dowse.get_watch(watch.name, Product).last().price.amount == 55
    first, changed = watch.history()
    assert (first.event, watch.history(before=changed.number)) == ("first", [first])
    assert (watch.status().every, watch.edit(every="3h").every) == ("2h", "3h")
    watch.pause()
    assert watch.status().paused
    watch.resume()
    assert not watch.status().paused
    watch.remove()
    with pytest.raises(NotFound):
        watch.status()


def test_a_text_and_a_list_are_watched(dowse: Dowse, shop: Shop) -> None:
    text = dowse.watch("care", shop.url + "/guide/care", text=True)
    shop.pages["/guide/care"] = article("Care", "Wipe the brass with a damp cloth, and keep it out of the rain.")
    assert "damp" in text.check()[0].text and "damp" in text.last()["text"]
    assert [row["title"] for row in dowse.watch("all", shop.url + "/lamps", items=True).last()] == NAMES
    assert [row.name for row in dowse.watch("own", shop.url + "/lamps", list[Product], pages=1).last()] == NAMES[:4]


def test_a_watch_has_headers_of_its_own(dowse: Dowse, shop: Shop) -> None:
    with pytest.raises(LoginRequired):
        dowse.watch("members", shop.url + "/members", recipe=RECIPE)
    watch = dowse.watch("members", shop.url + "/members", Product, headers={"X-Member": "1"})
    assert watch.check() == [] and watch.last().name == "Harbour desk lamp"


def test_a_failed_check_and_a_taken_name_raise(dowse: Dowse, shop: Shop) -> None:
    watch = dowse.watch("lamp", shop.url + "/lamp", recipe=RECIPE)
    with pytest.raises(InvalidRequest, match="lamp"):
        dowse.watch("lamp", shop.url + "/lamp", recipe=RECIPE)
    del shop.pages["/lamp"]
    with pytest.raises(Gone, match="/lamp"):
        watch.check()


def test_no_watch_is_added_for_a_model_that_the_page_cannot_fill(dowse: Dowse, shop: Shop) -> None:
    with pytest.raises(MissingField, match="price"):
        dowse.watch("care", shop.url + "/guide/care", Product)
    with pytest.raises(InvalidRequest, match="profile"):
        dowse.watch("care", shop.url + "/lamp", Product, profile="nobody")
    assert dowse.watches() == []


def test_a_stored_recipe_is_named_by_its_id(dowse: Dowse, shop: Shop) -> None:
    dowse.read(shop.url + "/lamp", Product)
    (stored,) = _finish(dowse._connection.call("GET", "/v1/recipes", site=shop.url.removeprefix("http://")))["recipes"]
    watch = dowse.watch("lamp", shop.url + "/lamp", Product, recipe=stored["id"])
    assert watch.last() == dowse.extract(shop.url + "/lamp", stored["id"], Product)


def test_more_watches_than_one_answer_holds_are_listed(dowse: Dowse, shop: Shop) -> None:
    names = [f"lamp-{n:03}" for n in range(101)]
    shop.pages["/small"] = article("Lamp", "It is small.")
    for name in names:
        dowse.watch(name, shop.url + "/small", recipe={"fields": [{"name": "name", "selector": "h1"}]})
    assert [watch.name for watch in dowse.watches()] == names


@pytest.mark.parametrize("name", ["..", "../crawls", "a?b"])
def test_a_name_leads_to_no_other_path(dowse: Dowse, name: str) -> None:
    with pytest.raises(NotFound, match="watch"):
        dowse.get_watch(name)
