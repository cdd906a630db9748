"""Fits the small forests that choose by features alone, and calibrates them by cross-validation over sites."""

import logging
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from . import calibration, export, ranker
from .export import Array
from .project import FOLDS, Run, fold_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    """Says which options are right. `present` may be true with none right, where the answer was not offered."""

    site: str
    how: str
    present: bool
    right: list[bool]
    weight: float = 1


@dataclass(frozen=True)
class Model:
    name: str
    file: Path
    trees: int
    depth: int
    bar: float  # the probability from which its answer is taken


def arrange(questions: list[Question]) -> ranker.Lessons:
    """Returns the rows of each question, among those of all options."""
    return ranker.Lessons.of([q.right for q in questions], [q.weight for q in questions])


def settings(names: list[str], depth: int, seed: int) -> dict[str, object]:
    """Holds each feature to the direction that its name gives, since few pages have habits that others lack."""
    shape = {"max_depth": depth, "num_leaves": 16, "learning_rate": 0.06, "feature_fraction": 0.4, "lambda_l2": 10}
    return shape | {"monotone_constraints": ranker.directions(names), "seed": seed}


def cross_validated(
    features: Array, lessons: ranker.Lessons, folds: Array, options: dict[str, object], trees: int
) -> Array:
    """Scores the options of each question with a forest that has not seen its site."""
    scores = np.zeros(lessons.rows.shape, np.float32)
    for fold in range(FOLDS):
        seen = folds != fold
        forest, rows = ranker.fit_forest(features, lessons.only(seen), options, trees), lessons.rows[~seen]
        scores[~seen] = np.asarray(forest.predict(features[rows.ravel()], raw_score=True)).reshape(rows.shape)
    return scores


def report(model: Model, questions: list[Question], lessons: ranker.Lessons, scores: Array) -> None:
    chances = torch.tensor(np.pad(np.where(lessons.rows >= 0, scores, -1e4), ((0, 0), (0, 1)))).softmax(1).numpy()
    tally: dict[str, Counter[str]] = {}
    for question, row, right in zip(questions, chances[:, :-1], lessons.right, strict=True):
        outcome = "missed" if question.present else "gone"
        if row[right].sum() >= model.bar:
            outcome = "right"
        elif row.max() >= model.bar:
            outcome = "wrong"
        tally.setdefault(question.how.split()[0], Counter())[outcome] += 1
    for how, outcomes in sorted(tally.items()):
        log.info("%s, cross-validated by site: %s %s", model.name, how, dict(sorted(outcomes.items())))


def fit(run: Run, model: Model, questions: list[Question], features: Array) -> None:
    names, lessons = run.inputs(model.name), arrange(questions)
    options, folds = settings(names, model.depth, run.seed), np.array([fold_of(q.site) for q in questions])
    scores = cross_validated(features, lessons, folds, options, model.trees)
    scale = calibration.scale(scores, lessons)
    report(model, questions, lessons, scale[0] + scale[1] * scores)
    forest = ranker.fit_forest(features, lessons, options, model.trees)
    export.save(model.file, export.forest("forest", forest, model.depth) | {"scale": scale}, names)
