"""Trains the tagger of browse goals: small additions to the encoder's lower layers, which stay as they are."""

import json
import logging
import math
from collections.abc import Sequence

import numpy as np
import torch
from safetensors.numpy import load_file
from torch import Tensor, nn
from torch.nn import functional

from . import encoder, export, goals
from .export import Array, Tensors
from .goals import Lesson
from .project import ENCODER, TAGGER, Run

LAYERS = 10
RANK = 32  # matrix.Block
ADAPTED = ("queries", "values", "mix", "widen", "narrow")
ROLES = 6
EPOCHS, RATE, AT_ONCE = 4, 1.4e-3, 32
# Every so many goals are kept out of training, to measure and calibrate on.
KEPT_OUT = 40

log = logging.getLogger(__name__)


class Adapted(nn.Linear):
    """A fixed layer of the encoder, plus the product of two narrow matrices."""

    def __init__(self, stored: Tensors, name: str) -> None:
        weight = export.weight_of(stored, name)
        super().__init__(weight.shape[1], weight.shape[0])
        self.factor = encoder.HEAD**-0.5 if name.endswith("queries") else 1  # which the stored numbers include
        self.weight.data = torch.tensor(weight / self.factor)
        self.bias.data = torch.tensor(stored[f"{name}.bias"] / self.factor)
        self.requires_grad_(False)
        self.is_adapted = name.endswith(ADAPTED)
        self.down = nn.Parameter(torch.randn(RANK, self.in_features) / self.in_features**0.5 / 2)
        self.up = nn.Parameter(torch.zeros(self.out_features, RANK))

    def forward(self, input: Tensor) -> Tensor:
        out = super().forward(input)
        return out + input @ self.down.T @ self.up.T if self.is_adapted else out


def fixed_norm(stored: Tensors, name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(stored[f"{name}.bias"])).requires_grad_(False)
    norm.weight.data, norm.bias.data = torch.tensor(stored[f"{name}.weight"]), torch.tensor(stored[f"{name}.bias"])
    return norm


class Layer(encoder.Layer):
    def __init__(self, stored: Tensors, name: str) -> None:
        nn.Module.__init__(self)
        for part in (*ADAPTED, "keys"):
            self.add_module(part, Adapted(stored, f"{name}.{part}"))
        for part in ("after_attention", "after_feeding"):
            self.add_module(part, fixed_norm(stored, f"{name}.{part}"))


class Tagger(nn.Module):
    def __init__(self, outputs: int, glosses: Sequence[Array]) -> None:
        """Takes the pieces of each gloss, so that a rare one learns from its like."""
        super().__init__()
        stored = load_file(ENCODER)
        self.pieces, self.positions = torch.tensor(export.rows_of(stored, "pieces")), torch.tensor(stored["positions"])
        width = self.pieces.shape[1]
        self.roles = nn.Parameter(torch.tensor(stored["roles"][:1]).repeat(ROLES, 1))
        self.norm = fixed_norm(stored, "norm")
        self.layers = nn.ModuleList(Layer(stored, f"layers.{at}") for at in range(LAYERS))
        spelled = functional.normalize(torch.stack([self.pieces[pieces].sum(0) for pieces in glosses]))
        self.spelled = torch.cat([torch.zeros(outputs, width), spelled])
        self.turn = nn.Parameter(torch.zeros(width, width))
        self.own = nn.Parameter(torch.zeros(self.spelled.shape))
        self.bias = nn.Parameter(torch.zeros(len(self.spelled)))

    def out(self) -> Tensor:
        return self.own + self.spelled @ self.turn

    def forward(self, lessons: Sequence[Lesson]) -> Tensor:
        """Returns the scores of each goal as a whole, and then those of each word."""
        tokens = nn.utils.rnn.pad_sequence([torch.tensor(lesson.tokens) for lesson in lessons], True, -1)
        pieces, roles = tokens.clamp(min=0).unbind(2)
        state = self.norm(self.pieces[pieces] + self.roles[roles] + self.positions[: pieces.shape[1]])
        padding = (-1e4 * (tokens[:, :, 0] < 0))[:, None, None]
        for layer in self.layers:
            state = layer(state, padding, False)
        read = torch.cat([state[:, 0], *(row[lesson.places] for row, lesson in zip(state, lessons, strict=True))])
        return functional.dropout(read, 0.1, self.training) @ self.out().T + self.bias

    def tensors(self, sharpness: Array) -> Tensors:
        out, bias = (part.detach().numpy() for part in (self.out(), self.bias))
        tensors = export.linear("out", out * sharpness[:, None], bias * sharpness)
        for name, part in self.named_modules():
            if isinstance(part, Adapted) and part.is_adapted:
                tensors |= export.coded(f"{name}.down", part.down.detach().numpy())
                tensors |= export.coded(f"{name}.up", part.factor * part.up.detach().numpy())
        return tensors | {"roles": self.roles.detach().numpy()}


def parts_of(scores: Tensor, count: int) -> tuple[Tensor, ...]:
    """Returns the scores of the acts, the roles, the beginnings and the glosses."""
    acts, roles = len(goals.ACTS), len(goals.ROLES)
    words = scores[count:, acts:]
    return scores[:count, :acts], words[:, :roles], words[:, roles], words[:, roles + 1 :]


def answers(lessons: Sequence[Lesson]) -> tuple[Tensor, ...]:
    words = [np.concatenate(part) for part in zip(*((it.roles, it.begins, it.glosses) for it in lessons), strict=True)]
    return torch.tensor([lesson.act for lesson in lessons]), *map(torch.tensor, words)


def loss_of(scores: Tensor, lessons: Sequence[Lesson]) -> Tensor:
    (act, role, begins, gloss), right = parts_of(scores, len(lessons)), answers(lessons)
    tells, shares = right[1] > 0, torch.tensor(goals.GLOSS_SHARES) * (right[3] >= 0)
    glossed = -(gloss.log_softmax(1).gather(1, right[3].clamp(min=0)) * shares).sum(1) / (shares.sum(1) + 1e-9)
    return (
        functional.cross_entropy(act, right[0]) / 3
        + functional.cross_entropy(role, right[1])
        + functional.binary_cross_entropy_with_logits(begins[tells], right[2][tells].float()) / 3
        + glossed[tells].mean() / 4
    )


def batches(lessons: list[Lesson], chance: np.random.Generator) -> list[list[Lesson]]:
    """Puts goals of like length together, so that little is padding."""
    ordered = sorted(lessons, key=lambda lesson: len(lesson.tokens) + 2 * chance.random())
    return [ordered[at * AT_ONCE :][:AT_ONCE] for at in chance.permutation(len(ordered) // AT_ONCE)]


def measure(model: Tagger, lessons: list[Lesson]) -> Array:
    """Reports on goals that the model has not seen, and returns the factor of each output that calibrates it."""
    with torch.no_grad():
        scores = model.eval()(lessons)
    (act, role, _, gloss), right = parts_of(scores, len(lessons)), answers(lessons)
    is_value, is_glossed = goals.ROLES.index("v"), right[3][:, 0] > 0
    agrees = ((role.argmax(1) == is_value) == (right[1] == is_value)).split([len(it.places) for it in lessons])
    log.info(
        "tagger, of %d unseen goals: %.3f of acts, %.3f of roles, %.3f of glosses, and all values in %.3f",
        len(lessons),
        (act.argmax(1) == right[0]).float().mean(),
        (role.argmax(1) == right[1]).float().mean(),
        (gloss.argmax(1, keepdim=True) == right[3]).any(1)[is_glossed].float().mean(),
        np.mean([bool(words.all()) for words in agrees]),
    )
    factors = np.ones(scores.shape[1], np.float32)
    for start, part, answer in ((0, act, right[0]), (act.shape[1], role, right[1])):
        best = min(np.arange(0.3, 1.3, 0.05), key=lambda f: float(functional.cross_entropy(f * part, answer)))
        factors[start : start + part.shape[1]] = best
    return factors


def train(run: Run) -> None:
    chance, labelled, outputs = np.random.default_rng(run.seed), goals.read(), run.inputs("tagger")
    taught = [goal for at, goal in enumerate(labelled) if at % KEPT_OUT]
    glosses = goals.commonest_glosses(taught, 20 * export.PANEL - len(outputs))
    unseen = goals.lessons(run, labelled[::KEPT_OUT], glosses)
    pieces = [np.array(line.split(), int) for line in run.go("dump", ["pieces"], glosses)]
    model = Tagger(len(outputs), pieces)
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], betas=(0.9, 0.98), fused=True)
    courses = [batches(goals.lessons(run, goals.varied(taught, chance), glosses), chance) for _ in range(EPOCHS)]
    for epoch, course in enumerate(courses):
        for step, batch in enumerate(course):
            progress = (epoch + step / len(course)) / EPOCHS
            optimiser.param_groups[0]["lr"] = RATE * min(progress * 40 + 0.02, (1 + math.cos(math.pi * progress)) / 2)
            optimiser.zero_grad()
            loss_of(model.train()(batch), batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
        factors = measure(model, unseen)
        listed = np.frombuffer(" ".join(glosses).encode(), np.uint8)
        export.save(TAGGER, model.tensors(factors) | {"glosses": listed}, outputs)
    _write_samples(model, unseen[:: len(unseen) // 8], factors)


def _write_samples(model: Tagger, lessons: list[Lesson], factors: Array) -> None:
    """Keeps what the model makes of some goals, for a test that Go computes the same."""
    with torch.no_grad():
        scores = (model(lessons).numpy() * factors)[: len(lessons), : len(goals.ACTS)].astype(float).round(2)
    samples = [json.dumps({"goal": it.text, "acts": row.tolist()}) for it, row in zip(lessons, scores, strict=True)]
    (TAGGER.parents[1] / "goal/testdata/acts.jsonl").write_text("\n".join(samples) + "\n")
