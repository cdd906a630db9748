import numpy as np
import pytest

try:
    import torch  # noqa: F401
except (ImportError, OSError, ValueError):
    pytest.skip("PyTorch does not load without its CUDA libraries, which .ci/run leaves out", allow_module_level=True)

from dowse_train import healer, ranker, trees
from dowse_train.project import CALIBRATION_FOLD, FOLDS, fold_of

SITES = [f"shop{number}.example" for number in range(50)]


def test_questions_of_different_lengths_keep_their_own_options():
    lessons = trees.arrange(
        [trees.Question("a", "erased", False, [False]), trees.Question("a", "sale", True, [False, True])]
    )
    assert lessons.rows.tolist() == [[0, -1], [1, 2]]
    assert lessons.right.tolist() == [[False, False], [False, True]]


def test_real_changes_and_sites_that_the_ranker_has_not_seen_weigh_more():
    unseen = next(site for site in SITES if fold_of(site) == CALIBRATION_FOLD)
    seen = next(site for site in SITES if fold_of(site) != CALIBRATION_FOLD)
    plain, real, blind = (
        healer.weight_of(site, how) for site, how in [(seen, "sale"), (seen, "later"), (unseen, "sale")]
    )
    assert real > plain < blind


def toy_lessons(right_is_marked):
    """Each question has an option whose one feature is 1, and then one whose feature is 0."""
    lessons = trees.arrange([trees.Question("a", "sale", True, [mark, not mark]) for mark in right_is_marked])
    return np.array([[1], [0]] * len(right_is_marked), np.float32), lessons


def test_a_feature_cannot_count_against_the_direction_of_its_name():
    features, lessons = toy_lessons([True] * 100)

    def lead_of_marked(name):
        forest = ranker.fit_forest(features, lessons, trees.settings([name], 5, 1) | {"num_threads": 1}, 3)
        marked, other = forest.predict(features[:2], raw_score=True)
        return marked - other

    assert lead_of_marked("+same label") > 0
    assert lead_of_marked("-struck") <= 0


def test_no_question_is_scored_by_a_forest_that_has_seen_its_fold():
    # One fold outnumbers all the others and teaches the opposite, so a forest that had seen it would follow it.
    folds = np.array([0] * 500 + list(range(1, FOLDS)) * 25)
    features, lessons = toy_lessons(folds != 0)
    scores = trees.cross_validated(features, lessons, folds, trees.settings(["mark"], 5, 1) | {"num_threads": 1}, 3)
    assert ((scores[:, 0] > scores[:, 1]) == (folds == 0)).all()
