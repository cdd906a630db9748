"""Trains the models that choose a long text, a table of pairs or the rows of records, and the columns and lists."""

import json
from pathlib import Path

import numpy as np

from . import examples, render, trees
from .project import COLUMNS, LISTS, PARTS, Run

BAR = 0.55  # read.LeastConfidence
# Where a labelled part is not among the options, the label is as often at fault as the page.
UNOFFERED_WEIGHT = 0.3
# Users ask for a column that the rows lack less often than we take one away.
OMITTED_WEIGHT = 0.35


def weight_of(how: str, present: bool, right: list[bool]) -> float:
    if how == "omitted":
        return OMITTED_WEIGHT
    return UNOFFERED_WEIGHT if present and not any(right) else 1


def train(run: Run) -> None:
    fit(run, trees.Model("parts", PARTS, trees=500, depth=5, bar=BAR))


def train_columns(run: Run) -> None:
    fit(run, trees.Model("columns", COLUMNS, trees=350, depth=5, bar=BAR))


def train_lists(run: Run) -> None:
    sheets = run.work / "sheets.jsonl"
    render.write(sheets, run.seed)
    fit(run, trees.Model("lists", LISTS, trees=250, depth=5, bar=BAR), *examples.label_files(), sheets)


def fit(run: Run, model: trees.Model, *labels: Path) -> None:
    file = run.work / f"{model.name}.f32"
    records = map(json.loads, run.go("dump", [model.name, run.corpus, file, *labels]))
    questions = [trees.Question(**r, weight=weight_of(r["how"], r["present"], r["right"])) for r in records]
    options = sum(len(question.right) for question in questions)
    trees.fit(run, model, questions, np.fromfile(file, "<f4").reshape(options, -1))
