import lightgbm
import numpy as np

from dowse_train import export


def test_a_completed_forest_predicts_as_lightgbm_does():
    chance = np.random.default_rng(1)
    rows = chance.normal(size=(500, 4)).astype(np.float32)
    settings = {"max_depth": 4, "num_leaves": 7, "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, rows[:, 0] * rows[:, 1]), 5)
    tensors = export.forest("f", booster, 4)
    scores = np.zeros(len(rows))
    for features, thresholds, leaves in zip(*tensors.values(), strict=True):
        nodes = np.zeros(len(rows), int)
        for _ in range(4):
            nodes = 2 * nodes + 1 + (rows[np.arange(len(rows)), features[nodes]] > thresholds[nodes])
        scores += leaves[nodes - len(features)]
    np.testing.assert_allclose(scores, booster.predict(rows), atol=1e-5)


def test_four_bits_keep_a_vector_s_direction():
    vectors = np.random.default_rng(1).normal(size=(50, 128)).astype(np.float32)
    codes, scales = export.quantise(vectors)
    errors = np.linalg.norm(export.LEVELS[codes] * scales[:, None] - vectors, axis=1)
    assert (errors < 0.15 * np.linalg.norm(vectors, axis=1)).all()
