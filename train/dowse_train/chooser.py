"""Puts the ranker together: fitted once blind to the calibration fold, calibrated there, and fitted again to all."""

import json

import numpy as np

from . import calibration, export, ranker
from .examples import Examples
from .project import CALIBRATION_FOLD, RANKER, Run


def train(run: Run) -> None:
    examples = Examples(run)
    rough = ranker.rough_scores(examples, run.seed)
    blind = ranker.fit(examples, examples.folds != CALIBRATION_FOLD, rough, run.seed)
    fitted = calibration.fit(run, blind.tensors())
    whole = ranker.fit(examples, examples.folds >= 0, rough, run.seed)
    export.save(RANKER, whole.tensors() | fitted, examples.names)
    write_samples(whole, examples, np.random.default_rng(run.seed))


def write_samples(model: ranker.Ranker, examples: Examples, chance: np.random.Generator) -> None:
    """Keeps what the model makes of some options, for a test that Go computes the same."""
    features = examples.features[chance.choice(examples.starts[:-1][examples.teachable], 8)]
    samples = [
        json.dumps({"features": [float(f"{number:.6g}") for number in row], "score": round(score, 3)})
        for row, score in zip(features.tolist(), model.scores(features).tolist(), strict=True)
    ]
    (RANKER.parent / "testdata/scores.jsonl").write_text("\n".join(samples) + "\n")
