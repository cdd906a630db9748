"""A small shop on loopback, and the models that the tests read it into."""

import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pydantic import BaseModel

from dowse_client import Money

REPOSITORY = Path(__file__).resolve().parents[3]
LAMP = (REPOSITORY / "testdata/lamp.html").read_text(encoding="utf-8")
NAMES = [f"{place} desk lamp" for place in ("Quay", "Buoy", "Pier", "Dune", "Reef", "Cove", "Tide", "Mast")]
RECIPE = {"fields": [{"name": "name", "selector": "h1"}, {"name": "price", "type": "money", "selector": ".buy .price"}]}


class Product(BaseModel):
    name: str
    price: Money


class Review(BaseModel):
    author: str
    published: date | None = None


def product(name: str, price: int) -> str:
    return LAMP.replace("Harbour desk lamp", name).replace("€64.00", f"€{price}.00")


def listing(numbers: range, following: str = "") -> str:
    cards = "".join(
        f'<li class="card"><h3><a href="/lamps/{n}">{NAMES[n]}</a></h3><span class="price">€{20 + n}.00</span></li>'
        for n in numbers
    )
    link = following and f'<a rel="next" href="{following}">Next</a>'
    return f'<html lang="en"><title>Lamps</title><main><h1>Lamps</h1><ul class="grid">{cards}</ul>{link}</main>'


def article(title: str, text: str) -> str:
    return f'<html lang="en"><title>{title}</title><main><h1>{title}</h1><p>{text}</p></main>'


class Shop(ThreadingHTTPServer):
    """Tests may add to `pages`. A request for /held sets `holding` and waits for `released`."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.holding, self.released = threading.Event(), threading.Event()
        self.pages: dict[str, str | int] = {
            "/lamp": LAMP,
            "/held": LAMP,
            "/members": LAMP,
            "/lamps": listing(range(4), "/lamps?page=2"),
            "/lamps?page=2": listing(range(4, 8)),
            "/guide/": article("Guide", 'Unpack the lamp and plug it in. Then read <a href="/guide/care">on</a>.'),
            "/guide/care": article("Care", "Wipe the brass with a <b>dry</b> cloth, and keep it out of the rain."),
            "/blocked": 403,
            "/broken": 500,
        }
        self.pages |= {f"/lamps/{n}": product(name, 20 + n) for n, name in enumerate(NAMES)}


class _Handler(BaseHTTPRequestHandler):
    server: Shop

    def do_GET(self) -> None:
        page = self.server.pages.get(self.path, 404)
        if self.path == "/members" and self.headers["Cookie"] != "session=1" and self.headers["X-Member"] != "1":
            page = 401
        if self.path == "/held":
            self.server.holding.set()
            self.server.released.wait(30)
        self.send_response(page if isinstance(page, int) else 200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(str(page).encode())

    def log_message(self, *_: object, **__: object) -> None:
        pass
