"""The Scrapy side of BenchmarkCrawl: the same pages and fields, with selectors written by hand."""

from collections.abc import Iterator
from typing import Any, ClassVar

import scrapy
from scrapy.http import TextResponse


class ShopSpider(scrapy.Spider):
    """Follows a list's rows and next pages."""

    name = "shop"
    custom_settings: ClassVar[dict[str, Any]] = {
        "CONCURRENT_REQUESTS": 16,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "DOWNLOAD_DELAY": 0,
        "HTTPPROXY_ENABLED": False,
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
    }

    def __init__(self, url: str) -> None:
        """Start at the list's first page."""
        super().__init__(start_urls=[url])

    def parse(self, response: TextResponse) -> Iterator[scrapy.Request]:
        """Read one page of the list."""
        yield from response.follow_all(css="a[rel=next]")
        yield from response.follow_all(css=".grid .card-title a", callback=self.product)

    def product(self, response: TextResponse) -> Iterator[dict[str, Any]]:
        """Read one product."""
        yield {
            "source": response.url,
            "values": {
                "name": response.css("h1.product-title::text").get(),
                "price": response.css("#buybox .price::text").get(),
                "stock": response.css("#buybox .stock::text").get(),
            },
        }
