"""Trains the second stage, which reads an ask together with the words around an option."""

import json
import logging
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from . import export, ranker, vocabulary
from .examples import EXACT, Examples
from .export import Array, Tensors
from .project import CALIBRATION_FOLD, ENCODER, Run
from .ranker import choice_loss
from .vectors import Distilled

HEAD = 32  # meaning's headWidth
ROLES = 6
POSITIONS = 96
RATE = 8e-5
EPOCHS = 1.6
# The share of the asks for common fields that teach, since the first stage does those well.
COMMON_SHARE = 0.25
FREE_SUITES = ("labels", "sheets", "written", "wild", "asks", "traps")
ASKS_AT_ONCE = 16
# An ask teaches by its right option and this many wrong ones.
RIVALS = 4

log = logging.getLogger(__name__)


class Layer(nn.Module):
    def __init__(self, source: Any) -> None:
        super().__init__()
        attention = source.attention
        self.queries: nn.Linear = attention.self.query
        self.keys: nn.Linear = attention.self.key
        self.values: nn.Linear = attention.self.value
        self.mix: nn.Linear = attention.output.dense
        self.after_attention: nn.LayerNorm = attention.output.LayerNorm
        self.widen: nn.Linear = source.intermediate.dense
        self.narrow: nn.Linear = source.output.dense
        self.after_feeding: nn.LayerNorm = source.output.LayerNorm

    def forward(self, state: Tensor, padding: Tensor, is_last: bool) -> Tensor:
        def heads(numbers: Tensor) -> Tensor:
            return torch.unflatten(numbers, -1, (-1, HEAD)).transpose(1, 2)

        keys, values = heads(self.keys(state)), heads(self.values(state))
        if is_last:
            state = state[:, :1]
        # Written out, since PyTorch's fused attention is slower on so few tokens.
        attention = (heads(self.queries(state) * HEAD**-0.5) @ keys.transpose(2, 3) + padding).softmax(-1)
        state = self.after_attention(state + self.mix((attention @ values).transpose(1, 2).flatten(2)))
        fed: Tensor = self.after_feeding(state + self.narrow(functional.gelu(self.widen(state))))
        return fed


class Encoder(nn.Module):
    """The teacher's layers over our own, smaller vocabulary, with a role for each token."""

    def __init__(self, pieces: vocabulary.Vocabulary) -> None:
        super().__init__()
        source = AutoModelForSequenceClassification.from_pretrained(vocabulary.TEACHER)
        embeddings = source.roberta.embeddings
        known = embeddings.word_embeddings.weight.detach().numpy()
        folded = np.stack([sum(share * known[at] for at, share in forms.items()) for forms in pieces.sources])
        mean = folded.mean(0)
        # The pieces are fixed as they are stored, so that the layers learn to bear the rounding.
        self.stored = export.table("pieces", folded - mean)
        codes, scales = export.quantise(folded - mean)
        self.pieces = nn.Embedding.from_pretrained(torch.tensor(export.LEVELS[codes] * scales[:, None]))
        shared = embeddings.token_type_embeddings.weight[0] + torch.tensor(mean)
        self.positions = nn.Parameter((embeddings.position_embeddings.weight[2 : 2 + POSITIONS] + shared).detach())
        self.roles = nn.Parameter(
            torch.randn(ROLES, known.shape[1]) * folded.std() / 4 * torch.arange(ROLES).sign()[:, None]
        )
        self.norm: nn.LayerNorm = embeddings.LayerNorm
        self.layers = nn.ModuleList(Layer(layer) for layer in source.roberta.encoder.layer)
        self.pool: nn.Linear = source.classifier.dense
        self.out: nn.Linear = source.classifier.out_proj

    def forward(self, inputs: Sequence[Array]) -> Tensor:
        lengths = torch.tensor([len(tokens) for tokens in inputs])
        padded = np.zeros((len(inputs), int(lengths.max()), 2), np.int64)
        for at, tokens in enumerate(inputs):
            padded[at, : len(tokens)] = tokens
        pieces, roles = torch.tensor(padded).unbind(2)
        one_hot = functional.one_hot(roles, ROLES).to(self.roles.dtype)
        state = self.norm(self.pieces(pieces) + one_hot @ self.roles + self.positions[: pieces.shape[1]])
        padding = (-1e4 * (torch.arange(pieces.shape[1]) >= lengths[:, None])).to(state.dtype)[:, None, None]
        for layer in self.layers:
            state = layer(state, padding, layer is self.layers[-1])
        pooled: Tensor = self.pool(state[:, 0]).float().tanh()
        return pooled @ self.out.weight[0].float() + self.out.bias.float()

    def read(self, examples: Examples, rows: Array, batch: int) -> Tensor:
        """Scores rows in batches of like length, so that little is padding."""
        order = np.argsort(examples.lengths[rows], kind="stable")
        batches = np.array_split(rows[order], -(-len(rows) // batch))
        return torch.cat([self([examples.tokens(row) for row in some]) for some in batches])[np.argsort(order)]

    def tensors(self) -> Tensors:
        def numbers(tensor: Tensor) -> Array:
            return tensor.detach().float().numpy()

        tensors = self.stored | {"positions": numbers(self.positions), "roles": numbers(self.roles)}
        tensors["out"] = np.concatenate([numbers(self.out.weight[0]), numbers(self.out.bias)])
        for name, module in self.named_modules():
            if isinstance(module, nn.LayerNorm):
                tensors |= {f"{name}.weight": numbers(module.weight), f"{name}.bias": numbers(module.bias)}
            elif isinstance(module, nn.Linear) and module is not self.out:
                scale = HEAD**-0.5 if name.endswith("queries") else 1
                tensors |= export.linear(name, scale * numbers(module.weight), scale * numbers(module.bias))
        return tensors


def rivals(examples: Examples, ask: int, rough: Array, chance: np.random.Generator) -> list[int]:
    """Returns an ask's right option, and wrong ones of different values that the first stage is likely to offer."""
    span = examples.rows(ask)
    order = np.argsort(-rough[span]) + span.start
    right = order[examples.grades[order] == EXACT][:1]
    wrong = order[examples.grades[order] == 0]
    wrong = wrong[np.sort(np.unique(examples.value_of[wrong], return_index=True)[1])][:16]
    # The hardest two always teach; the others are drawn, the harder the oftener.
    ranks = np.arange(len(wrong))
    drawn = np.argsort(np.log(ranks + 1) - chance.gumbel(size=len(wrong)) - 100 * (ranks < 2))
    return [*right, *wrong[drawn[:RIVALS]]]


def steps(
    model: Encoder, examples: Examples, asks: Array, rough: Array, chance: np.random.Generator
) -> Iterator[float]:
    """Trains the model on each of the asks in turn, and yields the loss of each step."""
    # The model computes in bfloat16, which is too coarse to add up small steps in.
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    exact = {name: weight.detach().float().clone() for name, weight in trained.items()}
    model.bfloat16()
    groups = [
        {"params": [weight for name, weight in exact.items() if (name == "roles") == fast]} for fast in (False, True)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    batches = np.array_split(asks, len(asks) // ASKS_AT_ONCE)
    for step, batch in enumerate(batches):
        rate = RATE * min((step + 1) / 40, 1, 1.4 * (1 - step / len(batches)))
        optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate, 10 * rate
        rows = np.full((len(batch), RIVALS + 1), -1)
        for at, ask in enumerate(batch):
            chosen = rivals(examples, ask, rough, chance)
            rows[at, : len(chosen)] = chosen
        present = torch.tensor(rows >= 0)
        right = torch.tensor(examples.grades[rows] == EXACT) & present
        scores = torch.zeros(rows.shape).masked_scatter(present, model.read(examples, rows[rows >= 0], batch=28))
        # It must choose alone, and also mend what the first stage gets wrong.
        together = (scores + torch.tensor(rough[rows])) / 2
        loss = (choice_loss(scores, present, right) + choice_loss(together, present, right)).mean() / 2
        model.zero_grad()
        loss.backward()
        for name, weight in exact.items():
            gradient = trained[name].grad
            weight.grad = None if gradient is None else gradient.float()
        nn.utils.clip_grad_norm_(exact.values(), 1)
        optimiser.step()
        with torch.no_grad():
            for name, weight in exact.items():
                trained[name].copy_(weight)
        yield loss.item()


def train(run: Run) -> None:
    examples, chance = Examples(run), np.random.default_rng(run.seed)
    inputs, rough = run.inputs("encoder"), ranker.rough_scores(examples, run.seed)
    usable = examples.teachable & (examples.folds != CALIBRATION_FOLD)
    free = np.array([ask.suite in FREE_SUITES and not ask.made for ask in examples.asks])
    epochs = [
        chance.permutation(np.flatnonzero(usable & (free | (chance.random(len(free)) < COMMON_SHARE))))
        for _ in range(math.ceil(EPOCHS))
    ]
    asks = np.concatenate(epochs)[: int(EPOCHS * len(epochs[0]))]
    model, losses = Encoder(Distilled.load(run).pieces), []
    for loss in steps(model, examples, asks, rough, chance):
        losses.append(loss)
        if len(losses) % 200 == 0:
            log.info("encoder: %d of %d asks, loss %.3f", len(losses) * ASKS_AT_ONCE, len(asks), np.mean(losses[-200:]))
            export.save(run.work / "encoder-so-far.safetensors", model.tensors(), inputs)
    export.save(ENCODER, model.tensors(), inputs)
    torch.save(model.state_dict(), run.work / "encoder.pt")
    _write_samples(model, examples, chance)


def _write_samples(model: Encoder, examples: Examples, chance: np.random.Generator) -> None:
    """Keeps what the model makes of some invented passages, for a test that Go computes the same."""
    asks = [at for at, ask in enumerate(examples.asks) if ask.suite == "sheets" and ask.options > 0]
    inputs = [examples.tokens(examples.starts[ask]) for ask in chance.choice(asks, 12)]
    with torch.no_grad():
        scores = model.float()(inputs).tolist()
    samples = [
        json.dumps({"pieces": tokens[:, 0].tolist(), "roles": tokens[:, 1].tolist(), "score": round(score, 3)})
        for tokens, score in zip(inputs, scores, strict=True)
    ]
    (ENCODER.parent / "testdata/scores.jsonl").write_text("\n".join(samples) + "\n")
