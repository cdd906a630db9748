"""A real `dowse serve`, built from this repository unless DOWSE_TEST_BINARY names one."""

import json
import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from shop import REPOSITORY, Shop

from dowse_client import Dowse


@dataclass
class Server:
    url: str
    home: Path


@contextmanager
def serving(binary: str, home: Path, *flags: str) -> Iterator[Server]:
    own = ["--listen=127.0.0.1:0", "--allow-private", "--allow-host=127.0.0.1", "--delay=0", "--log-format=json"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("DOWSE_")}
    env |= {"DOWSE_HOME": str(home), "no_proxy": "*"}
    with subprocess.Popen([binary, "serve", *own, *flags], env=env, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        drain = threading.Thread(target=process.stderr.read)
        try:
            url = next(json.loads(line)["url"] for line in process.stderr if '"listening"' in line)
            drain.start()
            yield Server(url, home)
        finally:
            process.kill()
            if drain.is_alive():
                drain.join()


@pytest.fixture(scope="session")
def binary(tmp_path_factory: pytest.TempPathFactory) -> str:
    path = os.environ.get("DOWSE_TEST_BINARY")
    if not path:
        path = str(tmp_path_factory.mktemp("bin") / "dowse")
        subprocess.run(["go", "build", "-o", path, "./cmd/dowse"], cwd=REPOSITORY, check=True)
    return path


@pytest.fixture(scope="session")
def server(binary: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with serving(binary, tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(autouse=True)
def environment(server: Server, monkeypatch: pytest.MonkeyPatch) -> None:
    """A client with no arguments reaches the tests' own server."""
    monkeypatch.setenv("DOWSE_URL", server.url)
    monkeypatch.setenv("DOWSE_HOME", str(server.home))
    monkeypatch.delenv("DOWSE_API_TOKEN", raising=False)


@pytest.fixture
def dowse(environment: None) -> Iterator[Dowse]:
    with Dowse() as client:
        yield client
        for watch in client.watches():
            client.get_watch(watch.name).remove()


@pytest.fixture
def shop() -> Iterator[Shop]:
    with Shop() as site:
        threading.Thread(target=site.serve_forever, args=(0.005,)).start()
        yield site
        site.released.set()
        site.shutdown()
