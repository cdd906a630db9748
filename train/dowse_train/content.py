"""Fits the main-content classifier: a lexicon of tokens, a round of trees, then more trees beside small nets.

Each part learns from what the part before it said of sites that it had not seen, since that is all it has in use.
"""

import base64
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import export
from .export import Array, Tensors
from .project import CONTENT, FOLDS, Run, fold_of

ALL_FOLDS = frozenset(range(FOLDS))
TRUSTED = 0.7  # if a page's blocks cannot reach this F1, its label was made from another version of it
LEAST_SITES = 4  # so that no token stands for one site
MOST_TOKENS = 2**15 - 1
EPOCHS = 6
DROPPED_TOKENS = 0.35  # the share that each lesson leaves out, as an unseen site would
KIND_PRIOR = -2.0  # the log-odds of one kind of page among seven
RARE_KIND = 3.0  # half of the pages are articles, and unweighted they would pass for the kind of nearly all
PAGE_WORTH = 100  # about how many rows a page gives each round
TREES = {"first": 130, "second": 240}
FORESTS: dict[str, dict[str, Any]] = {
    "first": {"max_depth": 5, "learning_rate": 0.08, "lambda_l2": 30, "min_sum_hessian_in_leaf": 10},
    # Splits at random places are smoother, which suits chances that are already nearly right.
    "second": {
        "max_depth": 6,
        "learning_rate": 0.06,
        "lambda_l2": 50,
        "min_sum_hessian_in_leaf": 20,
        "extra_trees": True,
    },
}
NETS, HIDDEN = 3, 32
NET_EPOCHS = 6

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lists:
    """Lists of numbers, end to end."""

    items: Array
    starts: Tensor

    @staticmethod
    def of(lists: Sequence[Sequence[int]]) -> "Lists":
        starts = np.cumsum([0] + [len(items) for items in lists[:-1]])
        return Lists(np.array([item for items in lists for item in items], np.int64), torch.from_numpy(starts))

    def sums(self, values: Tensor) -> Tensor:
        """Adds up each list, given a value for each item."""
        return functional.embedding_bag(torch.arange(len(values)), values[:, None], self.starts, mode="sum")[:, 0]


class Page:
    """A line of `blocks labels`."""

    def __init__(self, line: Mapping[str, Any]) -> None:
        self.id: str = line["ID"]
        self.site: str = line["Site"]
        self.kind: str = line["Kind"]
        self.marked: bool = line["Marked"]
        self.trusted: bool = line["Reachable"] >= TRUSTED
        self.shares, self.worth = np.array(line["Shares"]), np.array(line["Worth"])
        self.bags = Lists.of([bag["Tokens"] for bag in line["Bags"]])
        self.scales = torch.tensor([bag["Scale"] for bag in line["Bags"]], dtype=torch.float32)
        self.sums = Lists.of([term["Bags"] for term in line["Sums"]])
        self.tokens, self.places = np.unique(self.bags.items, return_inverse=True)
        lessons = [
            (KIND_PRIOR, float(term["Kind"] == line["Kind"]), 1.0 if line["Kind"] == "article" else RARE_KIND)
            if term["Kind"]
            else (0.0, line["Shares"][term["Block"]], line["Worth"][term["Block"]])
            for term in line["Sums"]
        ]
        self.priors, self.targets, self.weights = torch.tensor(lessons, dtype=torch.float32).T

    def loss(self, token_weights: Tensor) -> Tensor:
        """Returns the logistic loss of all the page's sums, given the weights of its own tokens."""
        token_weights = functional.dropout(token_weights, DROPPED_TOKENS)
        bags = self.scales * self.bags.sums(token_weights.index_select(0, torch.from_numpy(self.places)))
        scores = self.priors + self.sums.sums(bags.index_select(0, torch.from_numpy(self.sums.items)))
        return functional.binary_cross_entropy_with_logits(scores, self.targets, self.weights, reduction="sum")


@dataclass(frozen=True)
class Sample:
    """Some rows, and what to learn from each."""

    rows: Array
    labels: Array
    weights: Array

    @staticmethod
    def join(samples: Sequence["Sample"]) -> "Sample":
        return Sample(
            np.concatenate([sample.rows for sample in samples]),
            np.concatenate([sample.labels for sample in samples]),
            np.concatenate([sample.weights for sample in samples]),
        )


def _vocabulary(pages: Sequence[Page]) -> Array:
    by_site: dict[str, Array] = {}
    for page in pages:
        by_site[page.site] = np.union1d(by_site.get(page.site, page.tokens), page.tokens)
    tokens, sites = np.unique(np.concatenate(list(by_site.values())), return_counts=True)
    least = LEAST_SITES
    while (sites >= least).sum() > MOST_TOKENS:
        least += 1
    return tokens[sites >= least]


def _fit_lexicon(pages: Sequence[Page], random: np.random.Generator) -> Tensors:
    tokens = _vocabulary(pages)
    # Place 0 is for unknown tokens, and stays at zero.
    places = [
        torch.from_numpy(np.where(np.isin(page.tokens, tokens), np.searchsorted(tokens, page.tokens) + 1, 0))
        for page in pages
    ]
    weights = torch.zeros(len(tokens), requires_grad=True)
    # The accumulator's start keeps the first step of a rare token small.
    optimiser = torch.optim.Adagrad([weights], lr=0.1, initial_accumulator_value=0.01)
    for _ in range(EPOCHS):
        for at in random.permutation(len(pages)):
            optimiser.zero_grad()
            torch.autograd.backward(pages[at].loss(functional.pad(weights, (1, 0)).index_select(0, places[at])))
            optimiser.step()
    return {"lexicon.tokens": tokens.astype(np.uint32), "lexicon.weights": weights.detach().numpy()}


def _sample(page: Page, table: Mapping[str, Any], random: np.random.Generator) -> Sample:
    """Takes blocks of little worth by chance, and weights them to make up for it."""
    blocks = np.array(table["Blocks"])
    rows = np.frombuffer(base64.b64decode(table["Cells"]), "<f4").reshape(len(blocks), -1)
    shares = page.shares[blocks]
    weights = PAGE_WORTH * page.worth[blocks] * np.abs(2 * shares - 1)
    taken = weights > random.random(len(blocks))
    return Sample(rows[taken], shares[taken] > 0.5, np.maximum(weights[taken], 1))


def _fit_trees(name: str, sample: Sample, seed: int) -> Tensors:
    depth = FORESTS[name]["max_depth"]
    settings = FORESTS[name] | {
        "objective": "binary",
        "num_leaves": 2**depth,
        "feature_fraction": 0.25,
        "max_bin": 32,
        "use_missing": False,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(sample.rows, sample.labels, weight=sample.weights)
    return export.forest(name, lightgbm.train(settings, data, TREES[name]), depth)


def _fit_nets(sample: Sample, seed: int) -> Tensors:
    """Fits several nets side by side, and returns their mean as one."""
    batch, dropped = 256, 0.4
    torch.manual_seed(seed)
    rows, labels, weights = (torch.tensor(part).float() for part in (sample.rows, sample.labels, sample.weights))
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    rows = (rows - mean) / spread
    hidden = nn.Linear(rows.shape[1], NETS * HIDDEN)
    out, bias = nn.Parameter(torch.randn(NETS, HIDDEN) / HIDDEN), nn.Parameter(torch.zeros(NETS))
    optimiser = torch.optim.AdamW([*hidden.parameters(), out, bias], lr=0.003, weight_decay=0.2)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, NET_EPOCHS * len(rows) // batch)
    for _ in range(NET_EPOCHS):
        for some in torch.randperm(len(rows)).split(batch):
            units = hidden(functional.dropout(rows[some], dropped)).relu().unflatten(1, (NETS, HIDDEN))
            scores = (units * out).sum(2) + bias
            wanted = labels[some, None].expand_as(scores)
            optimiser.zero_grad()
            torch.autograd.backward(functional.binary_cross_entropy_with_logits(scores, wanted, weights[some, None]))
            optimiser.step()
            schedule.step()
    with torch.no_grad():
        weight = hidden.weight / spread
        return {
            "second.hidden": weight.T.numpy(),
            "second.bias": (hidden.bias - weight @ mean).numpy(),
            "second.out": torch.cat([out.flatten(), bias.sum()[None]]).numpy() / NETS,
        }


class Trainer:
    """Fits whole models, each to the sites of some folds."""

    def __init__(self, run: Run) -> None:
        self.run, self.inputs = run, run.go("blocks", ["inputs"])
        self.pages = [Page(json.loads(line)) for line in run.go("blocks", ["labels", run.corpus])]
        self.trusted = {page.id: page for page in self.pages if page.trusted}
        self.random = np.random.default_rng(run.seed)
        self.lexicons: dict[frozenset[int], Tensors] = {}

    def sites(self, fold: int) -> list[str]:
        return sorted({page.site for page in self.pages if fold_of(page.site) == fold})

    def lexicon(self, folds: frozenset[int]) -> Tensors:
        if folds not in self.lexicons:
            pages = [page for page in self.trusted.values() if fold_of(page.site) in folds]
            self.lexicons[folds] = _fit_lexicon(pages, self.random)
        return dict(self.lexicons[folds])

    def ask(self, command: str, model: Tensors, fold: int) -> list[str]:
        """Runs a command of train/blocks on a fold, and leaves the model and the fold's sites in the work folder."""
        path = self.run.work / f"{'blind' if command == 'score' else command}-content-{fold}.safetensors"
        export.save(path, model, self.inputs)
        path.with_suffix(".txt").write_text("".join(f"{site}\n" for site in self.sites(fold)))
        return self.run.go("blocks", [command, self.run.corpus], self.sites(fold), {CONTENT: path})

    def sample(self, stage: str, model: Tensors, fold: int) -> Sample:
        tables = [table for table in map(json.loads, self.ask(stage, model, fold)) if table["Blocks"]]
        return Sample.join([_sample(self.trusted[t["ID"]], t, self.random) for t in tables if t["ID"] in self.trusted])

    def fit(self, folds: frozenset[int]) -> Tensors:
        seed = self.run.seed
        blind = {fold: self.lexicon(folds - {fold}) for fold in sorted(folds)}
        firsts = {fold: self.sample("first", model, fold) for fold, model in blind.items()}
        for fold, model in blind.items():
            model |= _fit_trees("first", Sample.join([firsts[other] for other in blind if other != fold]), seed)
        seconds = Sample.join([self.sample("second", model, fold) for fold, model in blind.items()])
        first = _fit_trees("first", Sample.join(list(firsts.values())), seed)
        return self.lexicon(folds) | first | _fit_trees("second", seconds, seed) | _fit_nets(seconds, seed)

    def report(self) -> None:
        """Logs the word F1 of each kind of page.

        Each fold gets a whole training of its own. To reuse the parts of another would be quicker, but they
        have seen the fold, and what learns from their mistakes then leans away from its labels.
        """
        scores: dict[str, list[float]] = {}
        for fold in range(FOLDS):
            lines = self.ask("score", self.fit(ALL_FOLDS - {fold}), fold)
            for page, line in zip([page for page in self.pages if fold_of(page.site) == fold], lines, strict=True):
                for group in ["the marked pages, which are of no suite"] if page.marked else ["all", page.kind]:
                    scores.setdefault(group, []).append(float(line))
        for group, values in sorted(scores.items()):
            log.info("cross-validated F1 of %s: %.4f on %d pages", group, np.mean(values), len(values))


def train(run: Run) -> None:
    """Writes the embedded model, fitted on every site that is not frozen."""
    trainer = Trainer(run)
    model = trainer.fit(ALL_FOLDS)
    log.info("the lexicon has %d tokens, from %d pages", len(model["lexicon.tokens"]), len(trainer.trusted))
    export.save(CONTENT, model, trainer.inputs)
    trainer.report()
