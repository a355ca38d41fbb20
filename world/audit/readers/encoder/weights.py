"""Merging our adapter into the base model's weights, and rounding them to 8-bit integers."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from .layout import REACH, Floats

EPSILON = 1e-7
HEAD_WIDTH = 64
PARTS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
NORMS = {"mix_norm": "attention.output.LayerNorm", "down_norm": "output.LayerNorm"}
WORDS = "deberta.embeddings.word_embeddings.weight"
FINGERPRINT = "pooler.dense.bias"
"""The adapter keeps a copy of this weight, to tell its base from another model of the same shape."""
# Wider weights overflow the 16-bit sums that x86 processors without VNNI use.
LARGEST_WEIGHT = 64
Base = Callable[[str], Floats]


def normed(x: Floats, base: Base, name: str) -> Floats:
    scaled = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + EPSILON)
    return scaled * base(f"{name}.weight") + base(f"{name}.bias")


def distance_table(base: Base) -> Floats:
    table = normed(base("deberta.encoder.rel_embeddings.weight"), base, "deberta.encoder.LayerNorm")
    return table[len(table) // 2 - REACH : len(table) // 2 + REACH + 1]


def layer_weights(number: int, base: Base, adapter: Mapping[str, Floats]) -> dict[str, NDArray]:
    """Everything that the layer graph leaves open."""
    prefix, table = f"deberta.encoder.layer.{number}", distance_table(base)
    filled: dict[str, NDArray] = {
        f"{ours}.{kind}": base(f"{prefix}.{theirs}.{kind}")
        for ours, theirs in NORMS.items()
        for kind in ("weight", "bias")
    }
    for part, theirs in PARTS.items():
        weight, bias = base(f"{prefix}.{theirs}.weight"), base(f"{prefix}.{theirs}.bias")
        ours = f"layers.{number}.parts.{part}"
        # Every attention score has one query in it, so the queries carry the scores' scale.
        gain = (3 * HEAD_WIDTH) ** -0.5 if part == "query" else 1.0
        if far := {"query": "far_queries", "key": "far_keys"}.get(part):
            filled[far] = (gain * (table @ weight.T + bias)).reshape(len(table), -1, HEAD_WIDTH).transpose(1, 0, 2)
        if f"{ours}.a" in adapter:
            a = adapter[f"{ours}.a"] / adapter[f"{ours}.standard.spread"]
            b = adapter[f"{ours}.b"] * adapter[f"{ours}.gain"]
            weight, bias = weight + b @ a, bias - b @ (a @ adapter[f"{ours}.standard.mean"])
        # A few input channels are huge. Moving part of their size into the weights keeps the rest from rounding to 0.
        size = adapter[f"{ours}.size"]
        weight = weight * size
        step = np.abs(weight).max(1) / LARGEST_WEIGHT
        filled[f"{part}.weight"] = np.rint(weight / step[:, None]).astype(np.int8).T
        filled |= {f"{part}.scale": gain * step, f"{part}.bias": gain * bias, f"{part}.smooth": 1 / size}
    return {name: np.ascontiguousarray(array) for name, array in filled.items()}
