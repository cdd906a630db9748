"""Weighs the two stages' opinions and calibrates the confidence, on sites that neither stage has seen."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from . import examples, export
from .examples import Ask
from .export import Array, Tensors
from .project import CALIBRATION_FOLD, RANKER, Run, fold_of
from .ranker import Lessons, choice_loss

# The suites whose answers calibrate the confidence. The others are of rereads and lists.
SUITES = ["wild", "asks", "sites", "traps", "products", "shops", "stock", "articles", "news", "dates", "cooking"]

PRIOR = 4
CLASSES = 3  # of decide.Class

UNCALIBRATED: Tensors = {
    "alone": np.array([[0, 1]] * CLASSES, np.float32),
    "together": np.array([[0, 0.8, 0.2, 0, 0, 0, 0, 0]] * CLASSES, np.float32),
    "confidence": np.array([1, 0], np.float32),
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Opinions:
    """A line of `dump opinions`."""

    ask: Ask
    sort: int
    first: list[float]
    second: list[list[float]]
    grades: list[int]
    value_of: list[int]
    texts: list[str]


def parse(line: str) -> Opinions:
    fields = json.loads(line)
    return Opinions(**fields | {"ask": Ask(**fields["ask"])})


def minimise(loss: Callable[[Tensor], Tensor], start: Array) -> Array:
    """Returns the weights of least loss, held a little to where they start since there are few examples."""
    prior = torch.tensor(start)
    weights = prior.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss(weights) + PRIOR * ((weights - prior) ** 2).sum()
        total.backward()
        return total

    optimiser.step(step)
    return weights.detach().numpy()


def scale(scores: Array, lessons: Lessons) -> Array:
    """Returns the shift and the slope under which scores that were given blind make the right options likeliest."""
    blind, present, right, weights = map(torch.tensor, (scores, lessons.rows >= 0, lessons.right, lessons.weights))
    return minimise(lambda w: choice_loss(w[0] + w[1] * blind, present, right) @ weights, np.array([0, 1], np.float32))


def blend(asks: Sequence[Opinions], start: Array) -> Array:
    """Returns the constant and the factor of each opinion under which the right values are likeliest."""
    terms = [torch.tensor(np.column_stack([ask.first, ask.second]), dtype=torch.float32) for ask in asks]
    opinions = pad_sequence(terms, batch_first=True)[..., : len(start) - 1]
    grades = pad_sequence([torch.tensor(ask.grades) for ask in asks], batch_first=True, padding_value=-1)
    weights = torch.tensor([ask.ask.weight for ask in asks])
    return minimise(lambda w: choice_loss(w[0] + opinions @ w[1:], grades >= 0, grades > 0) @ weights, start)


def blends(asks: Sequence[Opinions]) -> Tensors:
    classes = [[ask for ask in asks if ask.sort == sort] for sort in range(CLASSES)]
    return {name: np.stack([blend(some, UNCALIBRATED[name][0]) for some in classes]) for name in ("alone", "together")}


def confidence(answers: Array) -> Array:
    """Returns the slope and the shift that make the log-odds of the confidences true."""
    given, right = torch.tensor(answers, dtype=torch.float32).T
    odds = torch.logit(given, eps=1e-3)
    loss = torch.nn.BCEWithLogitsLoss(reduction="sum")
    return minimise(lambda weights: loss(weights[0] * odds + weights[1], right), UNCALIBRATED["confidence"])


def fit(run: Run, blind: Tensors) -> Tensors:
    """Runs dowse itself with a ranker that has not seen the calibration fold."""
    inputs, labels = run.inputs("ranker"), examples.label_files()
    sites = [site for site in run.go("dump", ["sites", run.corpus, *labels]) if fold_of(site) == CALIBRATION_FOLD]
    path, sites_file = run.work / "blind-ranker.safetensors", run.work / "calibration-sites.txt"
    sites_file.write_text("\n".join(sites))

    export.save(path, blind | UNCALIBRATED, inputs)
    lines = run.go("dump", ["opinions", run.corpus, *labels], sites, {RANKER: path})
    (run.work / "opinions.jsonl").write_text("\n".join(lines))
    fitted = UNCALIBRATED | blends([parse(line) for line in lines])

    export.save(path, blind | fitted, inputs)
    arguments = ["-corpus", str(run.corpus), "-sites", str(sites_file), "-answers", *SUITES]
    fitted["confidence"] = confidence(np.loadtxt(run.go("accuracy", arguments, models={RANKER: path})))
    export.save(path, blind | fitted, inputs)
    log.info("calibration: %s", {name: weights.astype(float).round(2).tolist() for name, weights in fitted.items()})
    return fitted
