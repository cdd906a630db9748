import numpy as np

from dowse_train import goals

LINE = """edit [d Call|rename] [t Ines]'s [k shelf] "[v Books to lend|name title]", please"""


def test_taking_the_marks_out_gives_the_goal():
    goal = goals.Goal.parse(LINE)
    assert goal.text() == """Call Ines's shelf "Books to lend", please"""
    assert [(it.role, it.text, it.glosses) for it in goal.phrases if it.role == "v"] == [
        ("v", "Books to lend", ("name", "title"))
    ]


def test_variation_keeps_the_roles_and_drops_some_quotation_marks():
    goal = goals.Goal.parse(LINE)
    varied = goals.varied([goal] * 50, np.random.default_rng(1))
    assert {tuple(it.role for it in other.phrases) for other in varied} == {tuple(it.role for it in goal.phrases)}
    assert {'"Books' in other.text() for other in varied} == {True, False}


def test_every_labelled_goal_is_well_formed():
    for goal in goals.read():
        assert goal.act in goals.ACTS and all(phrase.role in goals.ROLES for phrase in goal.phrases), goal.text()
        assert not set("[]|") & set(goal.text()), goal.text()
