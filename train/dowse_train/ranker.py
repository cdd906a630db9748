"""Trains the first stage, which scores every option by its features: some nets and a forest."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import export
from .examples import EXACT, Examples
from .export import Array, Tensors

HIDDEN = 96
NETS = 3
EPOCHS = 8
TREES, DEPTH = 700, 7
FOREST = {"learning_rate": 0.1, "max_depth": DEPTH, "num_leaves": 56, "feature_fraction": 0.15, "lambda_l2": 12}
# An ask teaches by its hardest wrong options, and a few by chance that stand for the easy ones.
HARD, EASY = 11, 3

log = logging.getLogger(__name__)


def choice_loss(scores: Tensor, present: Tensor, right: Tensor) -> Tensor:
    """Returns, for each ask, the log loss of choosing a right option, or "none" (score 0) if there is none."""
    scores = functional.pad(scores.masked_fill(~present, -1e4), (0, 1))
    right = torch.cat([right, ~right.any(1, keepdim=True)], 1)
    return scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)


@dataclass(frozen=True)
class Lessons:
    """The rows that some asks teach by, padded with -1."""

    rows: Array
    right: Array
    weights: Array

    @staticmethod
    def of(rights: Sequence[Sequence[bool]], weights: Sequence[float]) -> "Lessons":
        """Numbers the options of all questions in a row."""
        counts = np.array([len(right) for right in rights])
        present = np.arange(counts.max()) < counts[:, None]
        rows, right = np.full(present.shape, -1), np.zeros(present.shape, bool)
        rows[present], right[present] = np.arange(counts.sum()), np.concatenate(rights)
        return Lessons(rows, right, np.array(weights, np.float32))

    def only(self, asks: Array) -> "Lessons":
        return Lessons(self.rows[asks], self.right[asks], self.weights[asks])


def directions(names: Sequence[str]) -> list[int]:
    """Returns the way in which each feature may move a score, which the first sign of its name gives."""
    return [{"+": 1, "-": -1}.get(name[0], 0) for name in names]


def hardest(examples: Examples, asks: Array, scores: Array, chance: np.random.Generator) -> Lessons:
    most_right = 3
    rows = np.full((len(asks), most_right + HARD + EASY), -1)
    for at, ask in enumerate(asks):
        span = examples.rows(ask)
        order = np.argsort(-scores[span]) + span.start
        grades = examples.grades[order]
        wrong = order[grades != EXACT]
        chosen = [*order[grades == EXACT][:most_right], *wrong[:HARD], *chance.permutation(wrong[HARD:])[:EASY]]
        rows[at, : len(chosen)] = chosen
    return Lessons(rows, (examples.grades[rows] == EXACT) & (rows >= 0), examples.weights[asks])


class Nets(nn.Module):
    """Several nets of one hidden layer, side by side. They add evidence up smoothly where trees cut it into steps."""

    mean: Tensor
    spread: Tensor

    def __init__(self, sample: Array) -> None:
        super().__init__()
        self.register_buffer("mean", torch.tensor(sample.mean(0)))
        self.register_buffer("spread", torch.tensor(sample.std(0)).clamp(min=0.2))
        self.hidden = nn.Linear(sample.shape[1], NETS * HIDDEN)
        self.out = nn.Parameter(torch.randn(NETS, HIDDEN) / HIDDEN)
        self.bias = nn.Parameter(torch.full((NETS,), -3.0))

    def standard(self, features: Array) -> Tensor:
        return ((torch.tensor(features) - self.mean) / self.spread).bfloat16()

    def forward(self, standard: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            hidden: Tensor = self.hidden(standard).relu().unflatten(-1, (NETS, HIDDEN))
        return (hidden * self.out).sum(-1) + self.bias

    def scores(self, features: Array) -> Array:
        with torch.no_grad():
            parts = [self(self.standard(features[at : at + 4096])).mean(1) for at in range(0, len(features), 4096)]
        return torch.cat(parts).numpy()

    def tensors(self) -> Tensors:
        with torch.no_grad():
            weight = self.hidden.weight / self.spread
            return {
                "net.hidden": weight.T.numpy(),
                "net.bias": (self.hidden.bias - weight @ self.mean).numpy(),
                "net.out": torch.cat([self.out.flatten(), self.bias.sum()[None]]).numpy() / NETS,
            }


def fit_nets(examples: Examples, lessons: Lessons, epochs: int) -> Nets:
    batch, dropped = 128, 0.08
    nets = Nets(examples.features[lessons.rows[:4000].clip(0).ravel()].astype(np.float32))
    features = torch.cat([nets.standard(examples.features[rows]) for rows in np.array_split(lessons.rows, 200)])
    present, right, weights = map(torch.tensor, (lessons.rows >= 0, lessons.right, lessons.weights))
    optimiser = torch.optim.AdamW(nets.parameters(), weight_decay=0.15, fused=True)
    steps = epochs * -(-len(features) // batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.004, total_steps=steps, pct_start=0.1)
    for _ in range(epochs):
        for asks in torch.randperm(len(features)).split(batch):
            kept = torch.rand(len(asks), 1, features.shape[2]) > dropped
            scores = nets(features[asks] * (kept / (1 - dropped)).bfloat16())
            losses = sum(choice_loss(scores[..., net], present[asks], right[asks]) for net in range(NETS))
            optimiser.zero_grad()
            (losses * weights[asks]).mean().backward()
            optimiser.step()
            schedule.step()
    return nets


def fit_forest(features: Array, lessons: Lessons, options: Mapping[str, object], trees: int) -> lightgbm.Booster:
    present, right, weights = map(torch.tensor, (lessons.rows >= 0, lessons.right, lessons.weights))
    places = present.flatten().nonzero()[:, 0]
    row_weights = weights[places // present.shape[1]]

    def gradients(found: Array, _: lightgbm.Dataset) -> tuple[Array, Array]:
        scores = torch.full((present.numel(),), -1e4).index_put((places,), torch.tensor(found, dtype=torch.float32))
        scores = scores.view(present.shape)
        chances = functional.pad(scores, (0, 1)).softmax(1)[:, :-1].flatten()[places]
        wanted = (scores.masked_fill(~right, -1e4).softmax(1) * right).flatten()[places]
        return ((chances - wanted) * row_weights).numpy(), ((chances * (1 - chances) + 1e-4) * row_weights).numpy()

    settings = {
        "objective": gradients,
        "max_bin": 31,
        "min_sum_hessian_in_leaf": 2,
        "max_delta_step": 3,
        "use_missing": False,
        "force_col_wise": True,
        "deterministic": True,
        "verbose": -1,
    }
    rows = features[lessons.rows[lessons.rows >= 0]].astype(np.float32)
    return lightgbm.train(settings | dict(options), lightgbm.Dataset(rows), trees)


@dataclass(frozen=True)
class Ranker:
    nets: Nets
    forest: lightgbm.Booster

    def scores(self, features: Array) -> Array:
        parts = np.array_split(features, len(features) // 50_000 + 1)
        trees = [np.asarray(self.forest.predict(part.astype(np.float32), raw_score=True)) for part in parts]
        return np.asarray((self.nets.scores(features) + np.concatenate(trees)) / 2, np.float32)

    def tensors(self) -> Tensors:
        return self.nets.tensors() | export.forest("forest", self.forest, DEPTH)


def rough_scores(examples: Examples, seed: int) -> Array:
    """Scores every row with nets that saw each ask too briefly to learn it by heart. It finds the hard options."""
    asks, chance = np.flatnonzero(examples.teachable), np.random.default_rng(seed)
    promise = -np.arange(len(examples.grades))  # the dump has the options in that order
    return fit_nets(examples, hardest(examples, asks, promise, chance), epochs=2).scores(examples.features)


def fit(examples: Examples, asks: Array, rough: Array, seed: int) -> Ranker:
    lessons = hardest(examples, np.flatnonzero(asks & examples.teachable), rough, np.random.default_rng(seed))
    log.info("fitting the ranker to %d asks", len(lessons.rows))
    nets = fit_nets(examples, lessons, EPOCHS)
    return Ranker(nets, fit_forest(examples.features, lessons, FOREST | {"seed": seed}, TREES))
