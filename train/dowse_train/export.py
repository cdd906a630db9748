"""Writes models in the form that internal/weights reads."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file

Array = NDArray[Any]
Tensors = dict[str, Array]

PANEL = 32  # matrix.Block

# The sixteen levels that lose least of a normal distribution (Max, 1960).
_HALF = [0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733]
LEVELS = np.array([-level for level in reversed(_HALF)] + _HALF, np.float32)


def save(path: Path, tensors: Mapping[str, Array], inputs: Sequence[str]) -> None:
    digest = hashlib.sha256("\n".join(inputs).encode()).hexdigest()[:16]
    save_file({name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}, path, {"inputs": digest})
    path.chmod(0o644)


def quantise(vectors: Array) -> tuple[Array, Array]:
    """Returns the index into LEVELS of each number, and each row's scale."""
    scales = np.sqrt((vectors**2).mean(1, keepdims=True)) + 1e-12
    codes = np.searchsorted((LEVELS[1:] + LEVELS[:-1]) / 2, vectors / scales).astype(np.uint8)
    levels = LEVELS[codes]
    return codes, ((vectors * levels).sum(1) / (levels**2).sum(1)).astype(np.float32)


def table(name: str, vectors: Array) -> Tensors:
    codes, scales = quantise(vectors)
    return {f"{name}.codes": codes[:, 0::2] | codes[:, 1::2] << 4, f"{name}.scales": scales, f"{name}.levels": LEVELS}


def rows_of(tensors: Tensors, name: str) -> Array:
    """Reads a table back."""
    codes = tensors[f"{name}.codes"]
    levels = LEVELS[np.stack([codes & 15, codes >> 4], 2).reshape(len(codes), -1)]
    return np.asarray(levels * tensors[f"{name}.scales"][:, None])


def coded(name: str, weight: Array) -> Tensors:
    """Keeps a layer's weights, given a row for each output, in eight bits."""
    scales = np.abs(weight).max(1) / 127 + 1e-12
    codes = np.round(weight / scales[:, None]).astype(np.int8)
    panels = codes.reshape(-1, PANEL, weight.shape[1]).transpose(0, 2, 1)
    return {f"{name}.codes": panels, f"{name}.scales": scales.astype(np.float32)}


def linear(name: str, weight: Array, bias: Array) -> Tensors:
    return coded(name, weight) | {f"{name}.bias": bias}


def weight_of(tensors: Tensors, name: str) -> Array:
    """Reads a layer's weights back."""
    scales = tensors[f"{name}.scales"]
    return np.asarray(tensors[f"{name}.codes"].transpose(0, 2, 1).reshape(len(scales), -1) * scales[:, None])


def forest(name: str, booster: lightgbm.Booster, depth: int) -> Tensors:
    """Fills each tree out to a complete one of the given depth."""
    trees = booster.dump_model()["tree_info"]
    splits = 2**depth - 1
    features = np.zeros((len(trees), splits), np.uint16)
    thresholds = np.full((len(trees), splits), np.inf, np.float32)
    leaves = np.zeros((len(trees), splits + 1), np.float32)

    def place(tree: int, node: Mapping[str, Any], at: int) -> None:
        if at >= splits:
            leaves[tree, at - splits] = node["leaf_value"]
        elif "leaf_value" in node:
            place(tree, node, 2 * at + 1)
        else:
            features[tree, at], thresholds[tree, at] = node["split_feature"], min(node["threshold"], 1e30)
            place(tree, node["left_child"], 2 * at + 1)
            place(tree, node["right_child"], 2 * at + 2)

    for index, tree in enumerate(trees):
        place(index, tree["tree_structure"], 0)
    return {f"{name}.features": features, f"{name}.thresholds": thresholds, f"{name}.leaves": leaves}
