"""Chooses the word pieces: the teachers' most useful ones, folded to lower case."""

import json
import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import wordfreq
from tokenizers import Tokenizer, models
from transformers import AutoTokenizer

from .export import Tensors

TEACHER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
SIZE = 52_000
SPECIALS = 4  # start, padding, end and unknown

# How many of each language's commonest words are learned, by its share of the web.
LANGUAGES = (
    {"en": 45_000}
    | dict.fromkeys(["de", "fr", "es", "ja", "zh"], 16_000)
    | dict.fromkeys(["ru", "pt", "it", "nl", "pl"], 8_000)
    | dict.fromkeys(["tr", "ko", "sv", "cs", "id", "vi", "uk", "ar", "fa"], 3_000)
    | dict.fromkeys(["da", "nb", "fi", "hu", "ro", "el", "he", "hi"], 1_500)
)


@dataclass(frozen=True)
class Vocabulary:
    pieces: list[str]
    scores: list[float]
    # For each piece, the teacher's pieces that fold to it, with the share of each.
    sources: list[dict[int, float]]

    def tensors(self) -> Tensors:
        """Returns the trie that meaning.Splitter walks."""
        ends = {piece.encode(): index for index, piece in enumerate(self.pieces) if index >= SPECIALS}
        nodes = sorted({piece[:size] for piece in ends for size in range(len(piece) + 1)}, key=lambda p: (len(p), p))
        children = Counter(node[:-1] for node in nodes[1:])
        return {
            "trie.letters": np.array([node[-1] if node else 0 for node in nodes], np.uint8),
            "trie.children": np.cumsum([1] + [children[node] for node in nodes]).astype(np.uint32),
            "trie.pieces": np.array([ends.get(node, 0) for node in nodes], np.uint16),
            "pieces.scores": np.array(self.scores, np.float32),
        }


def common_words(language: str, times: int = 1) -> list[str]:
    return [word for word in wordfreq.top_n_list(language, times * LANGUAGES[language]) if word.isalpha()]


def choose() -> Vocabulary:
    teacher = json.loads(AutoTokenizer.from_pretrained(TEACHER).backend_tokenizer.to_str())["model"]["vocab"]
    folded: dict[str, dict[int, float]] = defaultdict(dict)
    for index, (piece, score) in enumerate(teacher[:-1]):  # the last is a mask
        folded[piece.lower()][index] = math.exp(score)
    scores = {piece: math.log(sum(forms.values())) for piece, forms in folded.items()}
    splitter = Tokenizer(models.Unigram(list(scores.items()), unk_id=SPECIALS - 1))

    worth: dict[str, float] = defaultdict(float)
    for language, size in LANGUAGES.items():
        words = common_words(language, times=3)
        starts = ["▁", ""] if language in ("ja", "zh") else ["▁"]
        for start in starts:
            for rank, cut in enumerate(splitter.encode_batch([start + word for word in words])):
                for piece in cut.tokens:
                    worth[piece] += (size / (rank + 50)) ** 0.8
    for piece, score in scores.items():
        # Word lists hold no numbers, signs or codes.
        bare = piece.removeprefix("▁")
        if (not bare.isalpha() and score > -13.5) or (len(bare) <= 2 and bare.isascii()) or bare in "€£¥°²½©®™×✓℗₹":
            worth[piece] += 10

    pieces = list(scores)[:SPECIALS]
    pieces += sorted((piece for piece in list(scores)[SPECIALS:] if piece in worth), key=lambda piece: -worth[piece])
    pieces = pieces[:SIZE]
    sources = [{index: share / math.exp(scores[p]) for index, share in folded[p].items()} for p in pieces]
    return Vocabulary(pieces, [scores[piece] for piece in pieces], sources)
