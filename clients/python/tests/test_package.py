"""The manual's examples run, and the package installs as the manual says."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from shop import REPOSITORY, Shop

PACKAGE = REPOSITORY / "clients/python"


def examples(shop: Shop) -> list[str]:
    manual = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual.replace("https://shop.example.com", shop.url), re.DOTALL)
    assert blocks and all(block.count("://") == block.count(shop.url) for block in blocks)
    return blocks


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@pytest.mark.usefixtures("dowse")
def test_the_manual_runs_and_prints_what_it_says(shop: Shop, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("no_proxy", "*")
    program = "\n".join(examples(shop))
    printed = run(tmp_path, sys.executable, "-c", program).splitlines()
    promised = re.findall(r"print\(.*\)  # (.*)", program)
    assert promised and [line for line in promised if line not in printed] == []


def wheel(folder: Path) -> str:
    run(folder, "uv", "build", "-q", "--python", sys.executable, "--out-dir", folder, PACKAGE)
    return str(next(folder.glob("*.whl")))


def git_url(folder: Path) -> str:
    clone = folder / "clone"
    shutil.copytree(PACKAGE, clone / "clients/python", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add the client"]):
        run(clone, *git, *step)
    return f"git+{clone.as_uri()}#subdirectory=clients/python"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_runs_the_first_example(shop: Shop, tmp_path: Path, source: str) -> None:
    python = tmp_path / "env/bin/python"
    run(tmp_path, "uv", "venv", "-q", "--python", sys.executable, "env")
    run(tmp_path, "uv", "pip", "install", "-q", "--python", python, (wheel if source == "wheel" else git_url)(tmp_path))
    assert "64.00 EUR" in run(tmp_path, python, "-c", examples(shop)[0])
    assert list(tmp_path.glob("env/lib/*/site-packages/dowse_client/py.typed"))
