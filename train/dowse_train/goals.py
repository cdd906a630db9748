"""Reads and varies the labelled goals of train/data/goals."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .export import Array
from .project import DATA, Run

# In the order of goal.TaggerOutputs.
ACTS = ("view", "narrow", "create", "comment", "edit", "do", "delete", "step")
ROLES = ("-", "t", "k", "p", "f", "v", "x", "o", "on", "off", "q", "d")
GLOSS_SHARES = (0.55, 0.3, 0.15)  # by their place
PHRASE = re.compile(r"""(["'“‘]?)\[(\w+) ([^][|]+)(?:\|([^][|]*))?\](["'”’](?!s\b))?""")


@dataclass(frozen=True)
class Phrase:
    text: str
    role: str = "-"
    glosses: tuple[str, ...] = ()
    marks: tuple[str, str] = ("", "")  # the quotation marks round it

    def is_name(self) -> bool:
        """Whether its words could be any others, as those of "this" and of "the red one" could not."""
        return self.role in ("t", "p", "v", "x") and (self.text[0].isupper() or all(self.marks))


@dataclass(frozen=True)
class Goal:
    act: str
    phrases: tuple[Phrase, ...]

    @staticmethod
    def parse(line: str) -> "Goal":
        act, text = line.split(" ", 1)
        phrases, at = [], 0
        for match in PHRASE.finditer(text):
            opening, role, words, glosses, closing = match.groups("")
            phrases += [Phrase(text[at : match.start()]), Phrase(words, role, (*glosses.split(),), (opening, closing))]
            at = match.end()
        return Goal(act, (*(phrase for phrase in (*phrases, Phrase(text[at:])) if phrase.text),))

    def text(self) -> str:
        return "".join(phrase.text.join(phrase.marks) for phrase in self.phrases)


@dataclass(frozen=True)
class Lesson:
    """A goal as the tagger reads it, with the answers for each of its words."""

    text: str
    tokens: Array
    places: list[int]
    act: int
    roles: Array
    begins: Array
    glosses: Array  # -1 where there is no further one


def read() -> list[Goal]:
    files = sorted(DATA.glob("goals/*.txt"))
    return [Goal.parse(line) for file in files for line in file.read_text().splitlines()]


def commonest_glosses(goals: Sequence[Goal], count: int) -> list[str]:
    counts = Counter(gloss for goal in goals for phrase in goal.phrases for gloss in phrase.glosses)
    return ["-", *(gloss for gloss, _ in counts.most_common(count - 1))]


def varied(goals: Sequence[Goal], chance: np.random.Generator) -> list[Goal]:
    """Gives goals other names and texts, and other habits of quoting and of case."""
    names: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for phrase in (phrase for goal in goals for phrase in goal.phrases if phrase.is_name()):
        names[phrase.role, *phrase.glosses[:1]].append(phrase.text)

    def vary(phrase: Phrase, is_small: bool) -> Phrase:
        if phrase.is_name() and chance.random() < 0.4:
            others = names[phrase.role, *phrase.glosses[:1]]
            phrase = replace(phrase, text=others[chance.integers(len(others))])
        if phrase.is_name() and "{{" not in phrase.text and chance.random() < (0.4 if all(phrase.marks) else 0.08):
            phrase = replace(phrase, marks=("", "") if any(phrase.marks) else ('"', '"'))
        return replace(phrase, text=phrase.text.lower()) if is_small else phrase

    habits = zip(goals, chance.random(len(goals)) < 0.1, strict=True)
    return [Goal(goal.act, (*(vary(phrase, is_small) for phrase in goal.phrases),)) for goal, is_small in habits]


def lessons(run: Run, goals: Sequence[Goal], glosses: Sequence[str]) -> list[Lesson]:
    numbers = {gloss: at for at, gloss in enumerate(glosses)}
    readings = map(json.loads, run.go("dump", ["goals"], (goal.text() for goal in goals)))
    taught = []
    for goal, reading in zip(goals, readings, strict=True):
        if not reading["Places"]:
            continue
        owners = _owners(goal, [word["Text"] for word in reading["Words"]])
        phrases = [goal.phrases[owner] for owner in owners]
        known = [[numbers[gloss] for gloss in it.glosses if gloss in numbers] if it.glosses else [0] for it in phrases]
        taught.append(
            Lesson(
                goal.text(),
                np.array([(token["Piece"], token["Role"]) for token in reading["Tokens"]]),
                reading["Places"],
                ACTS.index(goal.act),
                np.array([ROLES.index(phrase.role) for phrase in phrases]),
                np.diff(owners, prepend=-1) != 0,
                np.array([[*some, -1, -1, -1][: len(GLOSS_SHARES)] for some in known]),
            )
        )
    return taught


def _owners(goal: Goal, words: Sequence[str]) -> list[int]:
    """Returns the number of the phrase that each word belongs to. A bracket or a sign before it does not count."""
    by_letter = [at for at, phrase in enumerate(goal.phrases) for _ in phrase.text.join(phrase.marks)]
    text, end, owners = goal.text(), 0, []
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        within = by_letter[start : max(end, start + 1)]
        owners.append(next((at for at in within if goal.phrases[at].role != "-"), within[0]))
    return owners
