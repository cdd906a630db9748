"""Trains the model that says which value, if any, takes the place of one that a reread has lost."""

import json
import logging
from collections import Counter
from dataclasses import dataclass

import numpy as np
import torch

from . import calibration, export, ranker
from .export import Array
from .project import CALIBRATION_FOLD, FOLDS, HEALER, RANKER, Run, fold_of

TREES, DEPTH = 300, 5
# The ranker is blind only to the calibration fold, so only there is it as unsure as on a user's site.
BLIND_WEIGHT = 2
# Pages that really changed are few, and tell more than those that we change.
REAL_WEIGHT = 3
BAR = 0.7  # read.HealConfidence

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Heal:
    """A line of `dump heals` that holds a question."""

    site: str
    how: str
    present: bool
    features: list[list[float]]
    right: list[bool]

    @property
    def weight(self) -> float:
        blind = fold_of(self.site) == CALIBRATION_FOLD
        return (BLIND_WEIGHT if blind else 1) * (REAL_WEIGHT if self.how == "later" else 1)


def load(lines: list[str]) -> list[Heal]:
    records = (json.loads(line) for line in lines if line)
    return [Heal(*(record[name] for name in Heal.__annotations__)) for record in records if "features" in record]


def arrange(heals: list[Heal]) -> tuple[Array, ranker.Lessons]:
    """Returns the features of all options, and the rows of each question."""
    counts = np.array([len(heal.right) for heal in heals])
    present = np.arange(counts.max()) < counts[:, None]
    rows, right = np.full(present.shape, -1), np.zeros(present.shape, bool)
    rows[present], right[present] = np.arange(counts.sum()), np.concatenate([heal.right for heal in heals])
    features = np.concatenate([heal.features for heal in heals]).astype(np.float32)
    return features, ranker.Lessons(rows, right, np.array([heal.weight for heal in heals], np.float32))


def settings(names: list[str], seed: int) -> dict[str, object]:
    """Holds each feature to the direction that its name gives, since changed pages have habits that real ones lack."""
    directions = [{"+": 1, "-": -1}.get(name[0], 0) for name in names]
    shape = {"max_depth": DEPTH, "num_leaves": 16, "learning_rate": 0.06, "feature_fraction": 0.4, "lambda_l2": 10}
    return shape | {"monotone_constraints": directions, "seed": seed}


def cross_validated(features: Array, lessons: ranker.Lessons, folds: Array, options: dict[str, object]) -> Array:
    """Scores the options of each question with a forest that has not seen its site."""
    scores = np.zeros(lessons.rows.shape, np.float32)
    for fold in range(FOLDS):
        seen = folds != fold
        some = ranker.Lessons(lessons.rows[seen], lessons.right[seen], lessons.weights[seen])
        forest, rows = ranker.fit_forest(features, some, options, TREES), lessons.rows[~seen]
        scores[~seen] = np.asarray(forest.predict(features[rows.ravel()], raw_score=True)).reshape(rows.shape)
    return scores


def report(heals: list[Heal], lessons: ranker.Lessons, scores: Array) -> None:
    chances = torch.tensor(np.pad(np.where(lessons.rows >= 0, scores, -1e4), ((0, 0), (0, 1)))).softmax(1).numpy()
    tally: dict[str, Counter[str]] = {}
    for heal, row in zip(heals, chances[:, :-1], strict=True):
        outcome = "missed" if heal.present else "gone"
        if row.max() >= BAR:
            outcome = "right" if heal.right[row.argmax()] else "wrong"
        tally.setdefault(heal.how.split()[0], Counter())[outcome] += 1
    for how, outcomes in sorted(tally.items()):
        log.info("healer, cross-validated by site: %s %s", how, dict(sorted(outcomes.items())))


def fit(run: Run, heals: list[Heal]) -> None:
    names, (features, lessons) = run.inputs("healer"), arrange(heals)
    options = settings(names, run.seed)
    scores = cross_validated(features, lessons, np.array([fold_of(heal.site) for heal in heals]), options)
    blind, present, right, weights = map(torch.tensor, (scores, lessons.rows >= 0, lessons.right, lessons.weights))
    scale = calibration.minimise(
        lambda w: ranker.choice_loss(w[0] + w[1] * blind, present, right) @ weights, np.array([0, 1], np.float32)
    )
    report(heals, lessons, scale[0] + scale[1] * scores)
    forest = ranker.fit_forest(features, lessons, options, TREES)
    export.save(HEALER, export.forest("forest", forest, DEPTH) | {"scale": scale}, names)


def train(run: Run) -> None:
    lines = run.go("dump", ["heals", run.corpus], models={RANKER: run.work / "blind-ranker.safetensors"})
    (run.work / "heals.jsonl").write_text("\n".join(lines))
    fit(run, load(lines))
