"""Trains the model that chooses the controls of a browse task, on applications that train/browse makes up."""

import json
import logging

import numpy as np
import torch

from . import calibration, export, ranker
from .export import Array, Tensors
from .project import CALIBRATION_FOLD, NAVIGATOR, Run, fold_of

STORIES = 8000
DEPTH = 5
TREES = {"act": 220, "way": 200, "field": 260, "choice": 80, "submit": 120}
SURE = 0.6  # policy.Sure

log = logging.getLogger(__name__)


def load(run: Run, step: str, width: int) -> tuple[Array, ranker.Lessons, Array]:
    """Returns the features of all options, the rows of each question, and each question's fold."""
    lessons = [json.loads(line) for line in (run.work / f"{step}.jsonl").read_text().splitlines()]
    features = np.fromfile(run.work / f"{step}.f32", "<f4").reshape(-1, width)
    folds = np.array([fold_of(lesson["subject"]) for lesson in lessons])
    return features, ranker.Lessons.of([lesson["right"] for lesson in lessons], [1] * len(lessons)), folds


def report(step: str, lessons: ranker.Lessons, scores: Array) -> None:
    """Says how often a choice is right at each level of confidence, on subjects that training did not see."""
    with_none = np.pad(np.where(lessons.rows >= 0, scores, -1e4), ((0, 0), (0, 1)))
    chances = torch.tensor(with_none).softmax(1).numpy()[:, :-1]
    best, right = chances.max(1), lessons.right[np.arange(len(chances)), chances.argmax(1)]
    levels = [(low, right[(best >= low) & (best < low + 0.2)]) for low in (0.2, 0.4, 0.6, 0.8)]
    log.info(
        "navigator, %s: of %d answerable questions %.2f are answered surely and rightly; right by confidence: %s",
        step,
        lessons.right.any(1).sum(),
        (right & (best >= SURE)).sum() / lessons.right.any(1).sum(),
        ", ".join(f"from {low} {some.mean():.2f} of {len(some)}" for low, some in levels if len(some)),
    )


def fit(run: Run, step: str, names: list[str]) -> Tensors:
    features, lessons, folds = load(run, step, len(names))
    seen, blind = lessons.only(folds != CALIBRATION_FOLD), lessons.only(folds == CALIBRATION_FOLD)
    # Made-up pages have habits that real ones lack, so no tree may lean on few features, or against their sense.
    shape = {"max_depth": DEPTH, "num_leaves": 20, "learning_rate": 0.09, "feature_fraction": 0.3, "lambda_l2": 20}
    options = shape | {"monotone_constraints": ranker.directions(names), "seed": run.seed}
    forest = ranker.fit_forest(features, seen, options, TREES[step])
    scores = np.zeros(blind.rows.shape, np.float32)
    scores[blind.rows >= 0] = forest.predict(features[blind.rows[blind.rows >= 0]], raw_score=True)
    scale = calibration.scale(scores, blind)
    report(step, blind, scale[0] + scale[1] * scores)
    return export.forest(step, forest, DEPTH) | {f"{step}.scale": scale}


def train(run: Run) -> None:
    inputs = run.go("browse", [run.work, str(run.seed), str(STORIES)])
    tensors: Tensors = {}
    for step in TREES:
        tensors |= fit(run, step, [line.split("\t")[1] for line in inputs if line.startswith(f"{step}\t")])
    export.save(NAVIGATOR, tensors, inputs)
