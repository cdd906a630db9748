"""Trains every embedded model from a corpus, and writes each where the Go code embeds it."""

import argparse
import logging
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import torch

from . import chooser, content, encoder, examples, healer, navigator, parts, tagger, tuning, vectors
from .project import ROOT, Run

# Each stage needs what those before it left in the work folder, up to the healer.
STAGES: dict[str, Callable[[Run], None]] = {
    "distil": vectors.distil,
    "tune": tuning.tune,
    "describe": examples.dump,
    "encoder": encoder.train,
    "ranker": chooser.train,
    "healer": healer.train,
    "content": content.train,
    "parts": parts.train,
    "columns": parts.train_columns,
    "lists": parts.train_lists,
    "navigator": navigator.train,
    "tagger": tagger.train,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="dowse_train", description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the folder with SUITE.jsonl.gz and the pages")
    parser.add_argument("--work", type=Path, default=ROOT / "train/work", help="a folder for what stages hand on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help=f"any of {', '.join(STAGES)}; all by default")
    options = parser.parse_args()
    if unknown := [stage for stage in options.stages if stage not in STAGES]:
        parser.error(f"there is no stage {unknown[0]}")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log = logging.getLogger("dowse_train")
    log.setLevel(logging.INFO)

    run = Run(options.corpus.resolve(), options.work.resolve(), options.seed)
    run.work.mkdir(parents=True, exist_ok=True)
    try:
        run.go("dump", ["sites", run.corpus])  # a missing suite fails here, before any model is replaced
        for name, stage in STAGES.items():
            if name in (options.stages or STAGES):
                log.info("stage %s", name)
                random.seed(run.seed)
                torch.manual_seed(run.seed)
                stage(run)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # Go has said why
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing; install Go, and run the earlier stages first")


if __name__ == "__main__":
    main()
