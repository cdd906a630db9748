"""Where the server is, and its token. No message repeats either, since one may be given for the other."""

import ipaddress
import json
import os
from pathlib import Path

import httpx
import platformdirs
from pydantic import SecretStr

from ._errors import TokenError

_DEFAULT_ADDRESS = "http://127.0.0.1:8080"


def find_address(given: str | None) -> httpx.URL:
    try:
        address = httpx.URL((given or os.environ.get("DOWSE_URL") or _DEFAULT_ADDRESS).strip())
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host or any((address.userinfo, address.query)):
        raise ValueError(f"write the server's address like {_DEFAULT_ADDRESS}, and give the token as token=")
    return address.copy_with(fragment=None)  # `dowse serve` prints a link that ends in #token=


def is_local(address: httpx.URL) -> bool:
    try:
        return ipaddress.ip_address(address.host).is_loopback
    except ValueError:
        return address.host == "localhost"


def find_token(given: str | None, address: httpx.URL) -> SecretStr:
    """The token that dowse keeps on this machine goes to no other machine."""
    token = (given or "").strip() or os.environ.get("DOWSE_API_TOKEN", "").strip()
    if not token and is_local(address):
        token = _kept_token()
    if not token.isprintable():
        raise TokenError("the token holds a control character; use what `dowse token` prints", status_code=401)
    return SecretStr(token)


def _kept_token() -> str:
    home = os.environ.get("DOWSE_HOME") or platformdirs.user_data_dir("dowse", appauthor=False)
    try:
        kept = Path(home, "token").read_bytes()
    except OSError:
        return ""  # the server's refusal says what to do
    return kept.decode(json.detect_encoding(kept), errors="replace").strip()
