"""Trains the lander, the planner and the reviewer of a browse task, on attempts that real applications judged."""

import gzip
import json
import logging
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from . import calibration, export, ranker
from .export import Array
from .project import DATA, FOLDS, LANDER, PLANNER, REVIEWER

MODELS = {"landings": LANDER, "plans": PLANNER, "reviews": REVIEWER}  # by their lessons
# A page that a goal starts on is seldom the one that it asks for, so the lessons that pretend so count for less.
# So does each of a goal's three wordings, since they have their answer in common.
WEIGHTS = {"there": 0.3, "written": 0.6, "plain": 0.6, "varied": 0.6}
# With few examples each weight is held near a small one in its own direction. Both are in standard deviations.
START, SHRINK = 0.1, 1.3
LEVELS = (0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Course:
    """All the lessons of one model."""

    names: list[str]
    features: Array
    lessons: ranker.Lessons
    applications: list[str]
    hows: Array
    keys: list[list[int]]  # of each lesson's options; those with the same key come to the same

    @staticmethod
    def read(paths: Iterable[Path]) -> "Course":
        files = [[*map(json.loads, gzip.decompress(path.read_bytes()).splitlines())] for path in sorted(paths)]
        names, lines = max((file[0] for file in files), key=len), [line for file in files for line in file[1:]]
        features = np.concatenate([_columns(file, names) for file in files])
        weights = [WEIGHTS.get(line["how"], 1) for line in lines]
        return Course(
            names,
            np.where(np.isnan(features), np.nanmean(features, 0), features),
            ranker.Lessons.of([line["right"] for line in lines], weights),
            [line["goal"].split("/")[0] for line in lines],
            np.array([line["how"] for line in lines]),
            [line.get("keys", [0]) for line in lines],
        )


def _columns(file: list[Any], names: list[str]) -> Array:
    """Returns a file's features under some names. One that is newer than its lessons is no number."""
    rows = np.concatenate([line["features"] for line in file[1:]]).astype(np.float32)
    known = dict(zip(file[0], rows.T, strict=True))
    return np.stack([known.get(name, np.full(len(rows), np.nan, np.float32)) for name in names], 1)


def fit(course: Course, lessons: ranker.Lessons) -> tuple[Array, float]:
    """Returns the weights and the bias. Each weight keeps to the direction that its feature's name gives."""
    mean, spread = course.features.mean(0), SHRINK * course.features.std(0) + 0.1
    rows = torch.tensor(((course.features - mean) / spread)[lessons.rows])
    present, right, weights = map(torch.tensor, (lessons.rows >= 0, lessons.right, lessons.weights))
    signs = torch.tensor([*ranker.directions(course.names), 0])

    def signed(free: torch.Tensor) -> torch.Tensor:
        return torch.where(signs == 0, free, signs * torch.nn.functional.softplus(free, beta=20))

    def loss(free: torch.Tensor) -> torch.Tensor:
        w = signed(free)
        return ranker.choice_loss(rows @ w[:-1] + 10 * w[-1], present, right) @ weights

    found = signed(torch.tensor(calibration.minimise(loss, (START * signs.abs()).numpy()))).numpy()
    return found[:-1] / spread, float(10 * found[-1] - found[:-1] @ (mean / spread))


def cross_validated(course: Course) -> Array:
    """Scores the options of each lesson with weights that have not seen its application."""
    order = sorted(set(course.applications))
    folds = np.array([order.index(name) % (2 * FOLDS) for name in course.applications])
    scores = np.zeros(course.lessons.rows.shape, np.float32)
    for fold in set(folds):
        weights, bias = fit(course, course.lessons.only(folds != fold))
        scores[folds == fold] = course.features[course.lessons.rows[folds == fold]] @ weights + bias
    return scores


def report(course: Course, scores: Array) -> None:
    lessons = course.lessons
    chances = torch.tensor(np.pad(np.where(lessons.rows >= 0, scores, -1e4), ((0, 0), (0, 1)))).softmax(1).numpy()
    for row, keys in zip(chances, course.keys, strict=True):
        row[: len(keys)] = np.bincount(keys, row[: len(keys)])[keys]
    best, right = chances[:, :-1].max(1), lessons.right[np.arange(len(chances)), chances[:, :-1].argmax(1)]
    for how in sorted(set(course.hows)):
        taken = [(level, right[(course.hows == how) & (best >= level)]) for level in (0, *LEVELS)]
        counts = ", ".join(f"from {level} {some.sum()} and {(~some).sum()}" for level, some in taken)
        log.info("%s, right and wrong, cross-validated by application: %s", how, counts)


def train(name: str, file: Path) -> None:
    course = Course.read(DATA.glob(f"judged/{name}*.jsonl.gz"))
    scores = cross_validated(course)
    shift, slope = calibration.scale(scores, course.lessons)
    report(course, shift + slope * scores)
    weights, bias = fit(course, course.lessons)
    scale = np.array([shift + slope * bias, slope], np.float32)
    export.save(file, {"weights": weights.astype(np.float32), "scale": scale}, course.names)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    for lessons in sys.argv[1:] or MODELS:
        train(lessons, MODELS[lessons])
