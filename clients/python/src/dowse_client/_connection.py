"""Requests to the server, with or without an event loop, and the errors that they end in."""

import json
import ssl
import time
from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import quote

import anyio
import httpx

from ._errors import Busy, InvalidRequest, NotFound, ServerError, TokenError, Unreachable, page_error
from ._settings import find_address, find_token, is_local

_CONNECT_SECONDS = 10


class Connection:
    """With an `httpx.Client` its coroutines block and never suspend, so that they need no event loop."""

    def __init__(
        self,
        kind: type[httpx.Client | httpx.AsyncClient],
        address: str | None,
        token: str | None,
        timeout: float | None,
        retries: int,
        verify: ssl.SSLContext | bool,
    ) -> None:
        self.address = find_address(address)
        self._token, self._retries = find_token(token, self.address), retries
        is_plain_and_local = self.address.scheme == "http" and is_local(self.address)
        self._http = kind(
            base_url=self.address,
            timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS, pool=None),
            verify=verify,
            trust_env=not is_plain_and_local,  # a proxy for scraping must not see the token
        )

    async def call(self, method: str, path: str, body: Mapping[str, Any] | None = None, **query: Any) -> Any:
        """Return the JSON of the answer, or None if it has no body."""
        request = self._request(method, path, body, params=_given(query))
        response = await self._send(request)
        return None if response.status_code == httpx.codes.NO_CONTENT else self._decode(response.content)

    async def call_for_lines(self, path: str, body: Mapping[str, Any]) -> list[Any]:
        """Return each line of a batch. It has no timeout, since it waits as long as a site asks it to."""
        request = self._request("POST", path, body, timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS))
        return [self._decode(line) for line in (await self._send(request)).content.splitlines()]

    async def sleep(self, seconds: float) -> None:
        if isinstance(self._http, httpx.Client):
            time.sleep(seconds)
        else:
            await anyio.sleep(seconds)

    async def close(self) -> None:
        if isinstance(self._http, httpx.Client):
            self._http.close()
        else:
            await self._http.aclose()

    def _request(self, method: str, path: str, body: Mapping[str, Any] | None, **options: Any) -> httpx.Request:
        self._token = self._token or find_token(None, self.address)  # a server makes its token when it first starts
        headers = {
            b"Authorization": f"Bearer {self._token.get_secret_value()}".strip().encode(),
            b"Content-Type": b"application/json",
        }
        content = None if body is None else json.dumps(_given(body), default=_encode)
        return self._http.build_request(method, path, content=content, headers=headers, **options)

    async def _send(self, request: httpx.Request) -> httpx.Response:
        retries = self._retries
        while not (response := await self._send_once(request)).is_success:
            error = _refusal(response, self.address)
            if not isinstance(error, Busy) or retries <= 0:
                raise error
            retries -= 1
            await self.sleep(error.retry_after)
        return response

    async def _send_once(self, request: httpx.Request) -> httpx.Response:
        try:
            if isinstance(self._http, httpx.Client):
                return self._http.send(request)
            return await self._http.send(request)
        except httpx.RequestError as error:
            raise Unreachable(_trouble(error, self.address)) from error

    def _decode(self, content: bytes) -> Any:
        try:
            return json.loads(content)
        except ValueError:
            raise Unreachable(f"what answers at {self.address} is not dowse; check the address") from None


def path_of(collection: str, name: str) -> str:
    """Dots are escaped too, so that no name can lead to another path."""
    if not name:
        raise ValueError("the name or id is empty")
    return f"/v1/{collection}/{quote(name, safe='').replace('.', '%2E')}"


def _given(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def _encode(value: object) -> object:
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f}s"
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent to dowse; give a text, a number, a list or a dict")


def _trouble(error: httpx.RequestError, address: httpx.URL) -> str:
    if "SSL" in str(error):
        return f"TLS with {address} failed: {error}; check the scheme, or pass a verify= that trusts its certificate"
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return f"no server answers at {address}; start one with `dowse serve`, or set DOWSE_URL to where it runs"
    if isinstance(error, httpx.TimeoutException):
        return f"dowse at {address} did not answer in time; try again, or raise timeout="
    return f"the connection to {address} broke; check that `dowse serve` still runs, and try again"


def _refusal(response: httpx.Response, address: httpx.URL) -> Exception:
    code, problem = response.status_code, {}
    if response.headers.get("Content-Type", "").startswith("application/problem+json"):
        problem = response.json()
    detail = problem.get("detail", f"{address} answered {code}, and not as dowse does; check the address and any proxy")
    if code == httpx.codes.SERVICE_UNAVAILABLE:
        wait = response.headers.get("Retry-After", "")
        return Busy(detail, status_code=code, retry_after=float(wait) if wait.isdecimal() else 1.0)
    if not problem or response.is_server_error:
        return ServerError(detail, status_code=code)
    if code == httpx.codes.UNAUTHORIZED:
        advice = "pass token= or set DOWSE_API_TOKEN to what `dowse token` prints on the server"
        return TokenError(f"the token for {address} is missing or wrong; {advice}", status_code=code)
    unread = page_error(problem["result"]) if "result" in problem else None
    return unread or (NotFound if code == httpx.codes.NOT_FOUND else InvalidRequest)(detail, status_code=code)
