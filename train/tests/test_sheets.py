import html
import json
import re

from dowse_train import render, sheets, wordings
from dowse_train.project import DATA


def test_no_sheet_has_a_broken_mark():
    for sheet in sheets.load():
        for text in (text for block in sheet.blocks for row in block.rows for text in row):
            assert not re.search(r"\{.*\|", sheets.plain(text)), sheet.site


def test_rendered_pages_hold_their_answers_and_repeat(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    render.write(first, seed=1)
    render.write(second, seed=1)
    assert first.read_bytes() == second.read_bytes()
    absent = 0
    for case in map(json.loads, first.read_bytes().splitlines()):
        shown = html.unescape(re.sub("<[^>]*>", "", case["html"].replace("</p><p>", " ")))
        for fact in case["facts"]:
            absent += not fact["accepted"]
            if fact["accepted"] and not fact.get("many"):
                assert fact["accepted"][0].strip() in shown, case["site"]
    assert absent > 1000


def test_no_label_is_of_a_frozen_site():
    frozen = set((DATA / "frozen-sites.txt").read_text().split("\n")) - {""}
    assert len(frozen) > 100
    assert not frozen & {topic.site for topic in wordings.load()}
