"""Each failure has its own error, and none shows the token."""

import socket
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from conftest import Server, serving
from shop import RECIPE, Shop

from dowse_client import (
    Blocked,
    Busy,
    Dowse,
    Gone,
    InvalidRequest,
    LoginRequired,
    NotFound,
    PageError,
    ServerError,
    TokenError,
    Unreachable,
)
from dowse_client._settings import find_token

SECRET = "hush-hush"


@pytest.fixture
def closed_port() -> Iterator[str]:
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def shown(error: BaseException) -> str:
    return "".join(traceback.format_exception(error)) + repr(error) + repr(vars(error))


def test_no_server_says_how_to_start_one(closed_port: str) -> None:
    with Dowse(closed_port, token=SECRET) as dowse, pytest.raises(Unreachable, match="`dowse serve`") as raised:
        dowse.watches()
    assert SECRET not in shown(raised.value) + repr(dowse) + repr(vars(dowse._connection))


@pytest.mark.parametrize("token", [SECRET, f"{SECRET}\nmore", f"{SECRET}é"])
def test_a_wrong_token_is_not_shown(token: str) -> None:
    with pytest.raises(TokenError, match="`dowse token`") as raised, Dowse(token=token) as dowse:
        dowse.watches()
    assert SECRET not in shown(raised.value)


@pytest.mark.parametrize("address", [SECRET, f"http://me:{SECRET}@127.0.0.1", f"http://127.0.0.1:{SECRET}"])
def test_a_wrong_address_is_not_shown(address: str) -> None:
    with pytest.raises(ValueError, match="token=") as raised:
        Dowse(address)
    assert SECRET not in shown(raised.value)


def test_the_token_is_the_argument_or_the_variable_or_the_kept_one(
    server: Server, monkeypatch: pytest.MonkeyPatch
) -> None:
    kept = (server.home / "token").read_text().strip()
    here, elsewhere = httpx.URL(server.url), httpx.URL("https://dowse.example.com")
    assert [find_token(None, at).get_secret_value() for at in (here, elsewhere)] == [kept, ""]
    monkeypatch.setenv("DOWSE_API_TOKEN", "variable\n")
    assert [find_token(given, here).get_secret_value() for given in (None, "given")] == ["variable", "given"]


def test_a_token_that_is_made_later_is_found(server: Server, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DOWSE_HOME", str(tmp_path))
    with Dowse() as dowse:
        with pytest.raises(TokenError):
            dowse.watches()
        (tmp_path / "token").write_text((server.home / "token").read_text(), encoding="utf-16", newline="\r\n")
        assert dowse.watches() == []


def test_a_local_server_is_reached_past_a_proxy(closed_port: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("http_proxy", closed_port)
    monkeypatch.setenv("no_proxy", "")
    with Dowse() as dowse:
        assert dowse.watches() == []


@pytest.mark.parametrize(
    ("path", "kind"), [("/blocked", Blocked), ("/members", LoginRequired), ("/nowhere", Gone), ("/broken", PageError)]
)
def test_a_page_that_cannot_be_read_raises(dowse: Dowse, shop: Shop, path: str, kind: type[PageError]) -> None:
    with pytest.raises(PageError) as raised:
        dowse.read(shop.url + path, "name", render="never")
    assert (type(raised.value), raised.value.url) == (kind, shop.url + path)


def test_cookies_pass_a_login(dowse: Dowse, shop: Shop) -> None:
    assert dowse.extract(shop.url + "/members", RECIPE, cookies={"session": "1"})["name"] == "Harbour desk lamp"


def test_a_refusal_gives_the_servers_words(dowse: Dowse, shop: Shop) -> None:
    with pytest.raises(InvalidRequest, match='unknown type "cash"'):
        dowse.read(shop.url + "/lamp", "price:cash")
    with pytest.raises(InvalidRequest, match="allow-host"):
        dowse.markdown(f"http://localhost:{shop.server_port}/lamp")
    with pytest.raises(NotFound):
        dowse.extract(shop.url + "/lamp", "0123456789ab")


def test_another_kind_of_server_is_told_apart(shop: Shop) -> None:
    shop.pages["/v1/crawls"] = "<h1>Welcome</h1>"
    with Dowse(shop.url, token=SECRET) as dowse:
        with pytest.raises(Unreachable, match="is not dowse"):
            dowse.crawls()
        with pytest.raises(ServerError, match="not as dowse does"):
            dowse.watches()


def test_a_slow_answer_names_the_timeout(shop: Shop) -> None:
    with Dowse(timeout=0.05) as dowse, pytest.raises(Unreachable, match="timeout="):
        dowse.markdown(shop.url + "/held")


def test_a_busy_server_is_asked_again(binary: str, tmp_path: Path, shop: Shop, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DOWSE_HOME", str(tmp_path))
    with (
        serving(binary, tmp_path, "--max-requests=1") as small,
        Dowse(small.url, retries=0) as hasty,
        Dowse(small.url) as patient,
        ThreadPoolExecutor() as pool,
    ):
        held, waits = pool.submit(hasty.markdown, shop.url + "/held"), []
        assert shop.holding.wait(30)
        with pytest.raises(Busy) as raised:
            hasty.extract(shop.url + "/lamp", RECIPE)

        async def make_room(seconds: float) -> None:
            waits.append(seconds)
            shop.released.set()
            held.result()

        monkeypatch.setattr(patient._connection, "sleep", make_room)
        assert patient.extract(shop.url + "/lamp", RECIPE)["name"] == "Harbour desk lamp"
        assert waits == [raised.value.retry_after] == [1]
