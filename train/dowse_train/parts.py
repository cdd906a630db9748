"""Trains the model that chooses a long text, a table of pairs or the rows of records."""

import json

import numpy as np

from . import trees
from .project import PARTS, Run

MODEL = trees.Model("parts", PARTS, trees=300, depth=5, bar=0.55)  # the bar is read.LeastConfidence
# Where a labelled part is not among the options, the label is as often at fault as the page.
UNOFFERED_WEIGHT = 0.3


def train(run: Run) -> None:
    file = run.work / "parts.f32"
    records = map(json.loads, run.go("dump", ["parts", run.corpus, file]))
    questions = [
        trees.Question(**r, weight=UNOFFERED_WEIGHT if r["present"] and not any(r["right"]) else 1) for r in records
    ]
    options = sum(len(question.right) for question in questions)
    trees.fit(run, MODEL, questions, np.fromfile(file, "<f4").reshape(options, -1))
