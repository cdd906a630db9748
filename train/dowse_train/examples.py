"""Has Go describe the candidates of every ask, and reads what it wrote."""

import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from . import render, tuning
from .export import Array
from .project import CALIBRATION_FOLD, DATA, VECTORS, Run, fold_of

# The grades of train/dump.
PASSABLE, EXACT = 1, 2

INVENTED_SUITES = ("sheets", "written")


@dataclass(frozen=True)
class Ask:
    site: str
    page: str
    suite: str
    name: str
    ask: str
    kind: str
    many: bool
    accepted: list[object] | None
    weight: float
    made: bool
    options: int


def label_files() -> list[Path]:
    return sorted((DATA / "asks").glob("*.jsonl"))


def dump(run: Run) -> None:
    render.write(run.work / "sheets.jsonl", run.seed)
    labels = [*label_files(), run.work / "sheets.jsonl"]
    sites, out = run.go("dump", ["sites", run.corpus, *labels]), run.work / "examples"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    (out / "features.txt").write_text("\n".join(run.inputs("ranker")))
    parts = [((CALIBRATION_FOLD,), VECTORS), *((half, tuning.half_path(run, half)) for half in tuning.HALVES)]
    for folds, vectors in parts:
        some = [site for site in sites if fold_of(site) in folds]
        run.go("dump", ["asks", run.corpus, out, str(run.seed), *labels], some, {VECTORS: vectors})


class Examples:
    """The asks, and a row for each option of each. An ask's rows run from starts[ask] to starts[ask + 1]."""

    def __init__(self, run: Run) -> None:
        folder = run.work / "examples"
        self.names = (folder / "features.txt").read_text().split("\n")
        self.asks = [Ask(**json.loads(line)) for line in (folder / "asks.jsonl").read_bytes().splitlines()]
        self.grades, self.value_of, self.lengths = np.fromfile(folder / "options.i32", np.int32).reshape(-1, 3).T
        self.features = np.memmap(folder / "features.f16", np.float16, "r").reshape(-1, len(self.names))
        self._tokens = np.memmap(folder / "tokens.u16", np.uint16, "r").reshape(-1, 2)
        self._token_starts = np.concatenate([[0], np.cumsum(self.lengths, dtype=np.int64)])
        self.starts = np.cumsum([0] + [ask.options for ask in self.asks])
        self.folds = np.array([fold_of(ask.site) for ask in self.asks])
        self.weights = np.array([ask.weight for ask in self.asks], np.float32)

    def rows(self, ask: int) -> slice:
        return slice(self.starts[ask], self.starts[ask + 1])

    def tokens(self, row: int) -> Array:
        """Returns the piece and the role of each token that the encoder reads of an option."""
        return self._tokens[self._token_starts[row] : self._token_starts[row + 1]]

    @cached_property
    def teachable(self) -> Array:
        """Says of each ask whether it has options, and either the right one among them or no answer."""
        return np.array(
            [
                ask.weight > 0 and ask.options > 0 and (not ask.accepted or self.grades[self.rows(i)].max() == EXACT)
                for i, ask in enumerate(self.asks)
            ]
        )

    @cached_property
    def real(self) -> Array:
        """Says of each ask whether it is a labelled one on a real page."""
        return np.array([not ask.made and ask.suite not in INVENTED_SUITES for ask in self.asks])
