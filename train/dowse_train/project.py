"""Where things are, and how the Go side is run."""

import json
import subprocess
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "train/data"

VECTORS = ROOT / "internal/meaning/vectors.safetensors"
ENCODER = ROOT / "internal/meaning/encoder.safetensors"
TAGGER = ROOT / "internal/meaning/tagger.safetensors"
RANKER = ROOT / "decide/ranker.safetensors"
HEALER = ROOT / "decide/healer.safetensors"
PARTS = ROOT / "decide/parts.safetensors"
COLUMNS = ROOT / "decide/columns.safetensors"
LISTS = ROOT / "decide/lists.safetensors"
NAVIGATOR = ROOT / "decide/navigator.safetensors"
LANDER = ROOT / "decide/lander.safetensors"
PLANNER = ROOT / "decide/planner.safetensors"
REVIEWER = ROOT / "decide/reviewer.safetensors"
CONTENT = ROOT / "internal/content/model.safetensors"

FOLDS = 5
# No vector and no weight of the encoder learns from this fold, so the later stages can be fitted on it.
CALIBRATION_FOLD = 0


def fold_of(site: str) -> int:
    return zlib.crc32(site.encode()) % FOLDS


@dataclass(frozen=True)
class Run:
    """One training run."""

    corpus: Path
    work: Path
    seed: int

    def go(
        self,
        command: str,
        arguments: Sequence[str | Path],
        lines: Iterable[str] = (),
        models: Mapping[Path, Path] | None = None,
    ) -> list[str]:
        """Runs a Go command of train/, built with other model files in place of the embedded ones."""
        overlay = self.work / f"{command}-overlay.json"
        overlay.write_text(json.dumps({"Replace": {str(old): str(new) for old, new in (models or {}).items()}}))
        done = subprocess.run(
            ["go", "run", "-overlay", overlay, f"./train/{command}", *arguments],
            cwd=ROOT,
            input="".join(f"{line}\n" for line in lines).encode(),
            stdout=subprocess.PIPE,
            check=True,
        )
        return done.stdout.decode().split("\n")[:-1]

    def inputs(self, model: str) -> list[str]:
        """Returns the names of a model's features, which Go decides."""
        return self.go("dump", ["inputs", model])
