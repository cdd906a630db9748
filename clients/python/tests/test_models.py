"""The server's typed values become the user's model."""

import pickle
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from enum import Enum
from typing import Any, Literal

import pytest
from pydantic import BaseModel, ConfigDict, Field, HttpUrl, PositiveInt, create_model
from pydantic.alias_generators import to_camel
from shop import LAMP, Product, Review, Shop
from typing_extensions import assert_type

from dowse_client import Dowse, FieldError, Html, InvalidRequest, Markdown, MissingField, Money


class Condition(Enum):
    NEW = "new"
    LIKE_NEW = "like_new"


class Seller(BaseModel):
    name: str
    rating: float


class Variant(BaseModel):
    colour: str
    sku: str | None
    price: Decimal


class Lamp(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True)

    title: str = Field(alias="name")
    price: Money = Field(description="the current price")
    in_stock: bool
    condition: Condition
    description: Markdown
    specs: dict[str, str]
    seller: Seller
    variants: list[Variant]
    reviews: list[Review]
    isbn: str | None = None
    awards: list[str] = []


def test_a_page_becomes_a_nested_model(dowse: Dowse, shop: Shop) -> None:
    lamp = assert_type(dowse.read(shop.url + "/lamp", Lamp), Lamp)
    assert (lamp.title, str(lamp.price), lamp.in_stock) == ("Harbour desk lamp", "64.00 EUR", True)
    assert lamp.condition is Condition.LIKE_NEW
    assert "**solid brass**" in lamp.description
    assert lamp.specs == {"Weight": "1.4 kg", "Height": "46 cm", "Bulb": "E14, 6 W", "Cable": "1.8 m"}
    assert lamp.seller == Seller(name="North Lighting", rating=4.9)
    assert [(one.colour, one.sku, str(one.price)) for one in lamp.variants] == [
        ("Brass", "HL-100", "64.00"),
        ("Black", None, "59.00"),
        ("Sea green", "HL-300", "69.50"),
    ]
    assert [one.published for one in lamp.reviews] == [date(2026, 3, 2), None, date(2026, 1, 19)]
    assert (lamp.isbn, lamp.awards) == (None, [])


def reread(dowse: Dowse, kind: str, text: str, annotation: Any, default: Any = ...) -> Any:
    model = create_model("One", value=(annotation, default), __config__=ConfigDict(strict=True))
    field = {"name": "value", "type": kind.removesuffix("[]"), "many": kind.endswith("[]"), "selector": "p"}
    page = Html(f'<html lang="en"><h1>Facts</h1><p>{text}</p>', "https://shop.example.com/facts")
    return vars(dowse.extract(page, {"fields": [field]}, model, no_heal=True))["value"]


TIME = "2024-05-03T23:30:00-07:00"


@pytest.mark.parametrize(
    ("kind", "text", "annotation", "want"),
    [
        ("number", "4.8 stars", float, 4.8),
        ("number", "5", float, 5.0),
        ("number", "1.1k", int, 1100),
        ("number", "12345678901234567891", int, 12345678901234567891),
        ("number", "-3.50", Decimal, Decimal("-3.50")),
        ("number", "2", Literal[1, 2], 2),
        ("number", "2.5", int | float, 2.5),
        ("number[]", "3</p><p>4", list[int] | None, [3, 4]),
        ("money", "€1,249.00", Money | None, Money(amount=Decimal("1249.00"), currency="EUR")),
        ("money", "$45", Money, Money(amount=Decimal(45))),
        ("money", "€1,249.00", int, 1249),
        ("money", "€19.90", float, 19.9),
        ("money", "€19.90", Decimal | None, Decimal("19.90")),
        ("date", "3 May 2024", date, date(2024, 5, 3)),
        ("date", "3 May 2024", datetime, datetime(2024, 5, 3)),
        ("date", TIME, date, date(2024, 5, 3)),
        ("date", TIME, datetime, datetime(2024, 5, 4, 6, 30, tzinfo=timezone.utc)),
        ("date", "June 2010", str, "2010-06"),
        ("duration", "1 hr 30 mins", timedelta, timedelta(minutes=90)),
        ("url", "../manual.pdf", HttpUrl, HttpUrl("https://shop.example.com/manual.pdf")),
        ("text", "007", str, "007"),
        ("text", "new", Condition, Condition.NEW),
    ],
)
def test_typed_values_validate(dowse: Dowse, kind: str, text: str, annotation: Any, want: Any) -> None:
    got = reread(dowse, kind, text, annotation)
    assert (got, type(got)) == (want, type(want))
    assert not isinstance(want, Decimal) or str(got) == str(want)


@pytest.mark.parametrize(
    ("kind", "text", "annotation"),
    [("number", "4.5", int), ("date", "June 2010", date), ("date", "May 2010", datetime)],
)
def test_a_value_is_never_rounded_to_fit(dowse: Dowse, kind: str, text: str, annotation: Any) -> None:
    assert reread(dowse, kind, text, annotation | None, None) is None
    with pytest.raises(MissingField, match="value is invalid"):
        reread(dowse, kind, text, annotation)


def test_a_value_that_breaks_a_constraint_is_named(dowse: Dowse) -> None:
    with pytest.raises(FieldError, match="value cannot be -3 .*greater than 0") as raised:
        reread(dowse, "number", "-3", PositiveInt)
    assert raised.value.partial == {"value": "-3"}


def test_a_missing_field_is_named_with_its_reason_and_the_rest(dowse: Dowse, shop: Shop) -> None:
    class Dated(BaseModel):
        author: str
        published: date

    class Book(Product):
        isbn: str
        reviews: list[Dated]

    with pytest.raises(MissingField, match=r"/lamp: isbn is absent \(dowse did not find it\)") as raised:
        dowse.read(shop.url + "/lamp", Book)
    error = pickle.loads(pickle.dumps(raised.value))  # as from a process pool
    assert error.reasons == {"isbn": "absent", "reviews[1].published": "absent"}
    assert error.partial["name"] == "Harbour desk lamp"


def test_the_reason_is_the_servers(dowse: Dowse) -> None:
    with pytest.raises(MissingField) as raised:
        reread(dowse, "date", "04/03/2025", date)
    assert raised.value.reasons == {"value": "ambiguous"}


def test_a_list_of_dataclasses_reads_rows(dowse: Dowse, shop: Shop) -> None:
    @dataclass
    class Row:
        name: str
        price: float

    rows = assert_type(dowse.read(shop.url + "/lamps", list[Row]), list[Row])
    assert (len(rows), rows[1]) == (4, Row("Buoy desk lamp", 21.0))


@pytest.mark.parametrize("want", [list[Product], {"container": True, "fields": [{"name": "price", "type": "money"}]}])
def test_a_page_with_no_rows_gives_an_empty_list(dowse: Dowse, shop: Shop, want: Any) -> None:
    assert dowse.read(shop.url + "/guide/care", want, render="never") == []


def test_a_model_that_dowse_cannot_take_is_refused(dowse: Dowse) -> None:
    class Either(BaseModel):
        size: date | bool

    with pytest.raises(InvalidRequest, match='property "size": "anyOf"'):
        dowse.read(Html(LAMP), Either)
