"""Trains the model that says which value, if any, takes the place of one that a reread has lost."""

import json

import numpy as np

from . import trees
from .project import CALIBRATION_FOLD, HEALER, RANKER, Run, fold_of

MODEL = trees.Model("healer", HEALER, trees=300, depth=5, bar=0.7)  # the bar is read.HealConfidence
# The ranker is blind only to the calibration fold, so only there is it as unsure as on a user's site.
BLIND_WEIGHT = 2
# Pages that really changed are few, and tell more than those that we change.
REAL_WEIGHT = 3


def weight_of(site: str, how: str) -> float:
    return (BLIND_WEIGHT if fold_of(site) == CALIBRATION_FOLD else 1) * (REAL_WEIGHT if how == "later" else 1)


def train(run: Run) -> None:
    lines = run.go("dump", ["heals", run.corpus], models={RANKER: run.work / "blind-ranker.safetensors"})
    (run.work / "heals.jsonl").write_text("\n".join(lines))
    heals = [heal for heal in map(json.loads, lines) if "features" in heal]
    questions = [
        trees.Question(h["site"], h["how"], h["present"], h["right"], weight_of(h["site"], h["how"])) for h in heals
    ]
    trees.fit(run, MODEL, questions, np.concatenate([heal["features"] for heal in heals]).astype(np.float32))
