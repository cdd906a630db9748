"""Tunes the distilled vectors, so that an ask lies near its label and apart from that label's neighbours."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import vectors, wordings
from .project import CALIBRATION_FOLD, FOLDS, VECTORS, Run, fold_of
from .wordings import Field, Topic

EPOCHS = 16
RATE = 0.004
TOPICS_AT_ONCE = 20
SHARPNESS = 12
# How much it counts to stay near the teacher, which alone knows the words that no label uses.
LOYALTY = 3
# A glossary line has many more wordings than a fact has asks.
GLOSSARY_TURNS = 5

log = logging.getLogger(__name__)
Cuts = dict[str, list[int]]

# The ranker must learn from vectors that have not seen its asks, as they will not have seen a user's.
# So the folds are dumped in these parts, each with vectors that were tuned on the other.
HALVES = [(1, 2), (3, 4)]


def half_path(run: Run, half: Sequence[int]) -> Path:
    return run.work / f"vectors-without-{half[0]}.safetensors"


def _contrast(asks: Tensor, answers: Tensor, fields: Sequence[Field]) -> Tensor:
    """Returns the loss of finding each answer among all. Fields that share a wording are no rivals."""
    places: dict[str, list[int]] = {}
    for at, field in enumerate(fields):
        for wording in field.wordings:
            places.setdefault(wording.lower(), []).append(at)
    pairs = [(a, b) for same in places.values() for a in same for b in same if a != b]
    scores = SHARPNESS * asks @ answers.T
    if pairs:
        scores = scores.index_put(tuple(torch.tensor(pairs).T), torch.tensor(-1e4))
    return functional.cross_entropy(scores, torch.arange(len(fields)))


def _loss(model: vectors.Model, fields: Sequence[Field], cuts: Cuts) -> Tensor:
    reworded = [field for field in fields if len(field.wordings) > 1]
    asks, labels = zip(*(random.sample(field.wordings, 2) for field in reworded), strict=True)
    loss = _contrast(model([cuts[ask] for ask in asks]), model([cuts[label] for label in labels]), reworded)
    valued = [field for field in fields if field.values and field.wordings]
    kinds = model([cuts[random.choice(field.wordings)] for field in valued]) @ model.instance
    values = model([cuts[random.choice(field.values)] for field in valued])
    return loss + 0.5 * _contrast(functional.normalize(kinds, dim=1), values, valued)


def fit(distilled: vectors.Distilled, topics: Sequence[Topic], cuts: Cuts) -> vectors.Model:
    model = vectors.Model(distilled.vectors)
    optimisers = [model.optimiser(RATE), torch.optim.Adam([model.instance], lr=RATE)]
    schedules = [torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.1, EPOCHS) for optimiser in optimisers]
    order = [topic for topic in topics for _ in range(1 if topic.site else GLOSSARY_TURNS)]
    for _ in range(EPOCHS):
        random.shuffle(order)
        for at in range(0, len(order) - TOPICS_AT_ONCE, TOPICS_AT_ONCE):
            loss = _loss(model, [field for topic in order[at : at + TOPICS_AT_ONCE] for field in topic.fields], cuts)
            loss += LOYALTY * model.distance(distilled, random.sample(range(len(distilled.cuts)), 1024))
            model.zero_grad()
            loss.backward()
            for optimiser in optimisers:
                optimiser.step()
        for schedule in schedules:
            schedule.step()
    return model


def cut_all(run: Run, topics: Sequence[Topic]) -> Cuts:
    texts = sorted({text for topic in topics for field in topic.fields for text in field.wordings + field.values})
    return dict(zip(texts, vectors.cut(run, texts), strict=True))


def accuracy(model: vectors.Model, topics: Sequence[Topic], cuts: Cuts) -> float:
    """Returns how often a later wording is nearest to its own field's first one, among those of its page."""
    hits = []
    for topic in topics:
        fields = [field for field in topic.fields if len(field.wordings) > 1]
        if len(fields) > 1:
            asks = [(at, cuts[wording]) for at, field in enumerate(fields) for wording in field.wordings[1:]]
            nearest = (model([cut for _, cut in asks]) @ model([cuts[f.wordings[0]] for f in fields]).T).argmax(1)
            hits += [at == found for (at, _), found in zip(asks, nearest.tolist(), strict=True)]
    return sum(hits) / len(hits)


def tune(run: Run) -> None:
    distilled, topics = vectors.Distilled.load(run), wordings.load()
    cuts = cut_all(run, topics)
    unseen = [topic for topic in topics if topic.site and fold_of(topic.site) == CALIBRATION_FOLD]
    for left_out, path in [*((half, half_path(run, half)) for half in HALVES), ((), VECTORS)]:
        folds = set(range(FOLDS)) - {CALIBRATION_FOLD, *left_out}
        model = fit(distilled, [topic for topic in topics if not topic.site or fold_of(topic.site) in folds], cuts)
        log.info("vectors of folds %s match %.3f of unseen wordings", folds, accuracy(model, unseen, cuts))
        vectors.save(run, path, distilled.pieces, model)
