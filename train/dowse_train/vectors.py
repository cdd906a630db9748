"""Distils a vector for each piece from the teacher, and tunes the vectors on asks."""

import logging
import pickle
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import export, teacher, vocabulary
from .export import Array
from .project import VECTORS, Run

WIDTH = 128  # meaning.Width
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Distilled:
    """The vectors before tuning, with the teacher's view that tuning must keep close to."""

    pieces: vocabulary.Vocabulary
    vectors: Array
    cuts: list[list[int]]
    targets: Array

    @staticmethod
    def load(run: Run) -> "Distilled":
        distilled: Distilled = pickle.loads((run.work / "distilled.pickle").read_bytes())
        return distilled


class Model(nn.Module):
    def __init__(self, vectors: Array) -> None:
        super().__init__()
        self.bag = nn.EmbeddingBag.from_pretrained(torch.tensor(vectors), freeze=False, mode="sum", sparse=True)
        # Lengths are learned apart from directions, since they need far fewer examples.
        self.log_lengths = nn.Embedding.from_pretrained(torch.zeros(len(vectors), 1), freeze=False, sparse=True)
        self.instance = nn.Parameter(torch.eye(WIDTH))

    def forward(self, cuts: Sequence[Sequence[int]]) -> Tensor:
        pieces = torch.tensor([piece for cut in cuts for piece in cut])
        starts = torch.tensor(np.cumsum([0] + [len(cut) for cut in cuts[:-1]]))
        return functional.normalize(self.bag(pieces, starts, self.log_lengths(pieces).exp()[:, 0]), dim=1)

    def optimiser(self, rate: float) -> torch.optim.Optimizer:
        groups = [{"params": self.bag.parameters()}, {"params": self.log_lengths.parameters(), "lr": 4 * rate}]
        return torch.optim.SparseAdam(groups, lr=rate, betas=(0.9, 0.99), eps=1e-6)

    def vectors(self) -> Array:
        vectors: Array = (self.bag.weight * self.log_lengths.weight.exp()).detach().numpy()
        return vectors

    def distance(self, distilled: Distilled, batch: Sequence[int]) -> Tensor:
        """Returns how far some texts are from where the teacher has them."""
        found: Tensor = self([distilled.cuts[i] for i in batch])
        return (1 - (found * torch.from_numpy(distilled.targets[batch])).sum(1)).mean()


def save(run: Run, path: Path, pieces: vocabulary.Vocabulary, model: Model) -> None:
    tensors = (
        pieces.tensors() | export.table("vectors", model.vectors()) | {"instance": model.instance.detach().numpy()}
    )
    export.save(path, tensors, run.inputs("vectors"))


def cut(run: Run, texts: Sequence[str]) -> list[list[int]]:
    lines = run.go("dump", ["pieces"], (" ".join(text.split()) for text in texts))
    return [[int(piece) for piece in line.split()] for line in lines]


def _narrow(vectors: Array) -> Array:
    """Keeps the main directions, and evens them out so that language and frequency count for less."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(0)
    spreads, directions = np.linalg.eigh(vectors.T @ vectors)
    narrow = vectors @ (directions[:, -WIDTH:] / spreads[-WIDTH:] ** 0.4)
    return np.asarray(narrow / np.linalg.norm(narrow, axis=1, keepdims=True), np.float32)


def distil(run: Run) -> None:
    pieces = vocabulary.choose()
    save(run, VECTORS, pieces, Model(np.zeros((len(pieces.pieces), WIDTH), np.float32)))  # so that Go can cut words
    bare = [piece.removeprefix("▁") or "." for piece in pieces.pieces]
    words = [word for language in vocabulary.LANGUAGES for word in vocabulary.common_words(language)]
    texts = list(dict.fromkeys(words + run.go("dump", ["phrases", run.corpus])))
    asked = list(dict.fromkeys(texts + bare))
    log.info("the teacher reads %d texts", len(asked))
    targets, places = _narrow(teacher.embed(asked)), {text: at for at, text in enumerate(asked)}

    # A common piece, or one within a word, says little.
    lengths = (
        1e-4 / (1e-4 + np.exp(pieces.scores) / 8) * [1 if p[0] == "▁" or len(p) == 1 else 0.5 for p in pieces.pieces]
    )
    start = (targets[[places[text] for text in bare]] * lengths[:, None]).astype(np.float32)
    distilled = Distilled(pieces, start, cut(run, texts), targets[: len(texts)])
    model, order = Model(start), list(range(len(texts)))
    for rate in (0.01, 0.01, 0.006, 0.003, 0.002):
        optimiser = model.optimiser(rate)
        random.shuffle(order)
        for at in range(0, len(order), 2048):
            loss = model.distance(distilled, order[at : at + 2048])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        log.info("distance from the teacher %.3f", loss.item())
    distilled = Distilled(pieces, model.vectors(), distilled.cuts, distilled.targets)
    (run.work / "distilled.pickle").write_bytes(pickle.dumps(distilled))
    save(run, VECTORS, pieces, model)
