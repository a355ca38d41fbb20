"""The training loop."""

import math
import random
import time
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ..audit.readers.encoder.layout import Verdict
from .model import Model
from .pairs import Example

BATCH = 8
SORTED_BATCHES = 12
EARLY_EXIT_WEIGHT = 0.3
SPAN_WEIGHT = 2.0
WARM_UP_STEPS = 10
HEAD_RATE_SHARE = 0.03


class Muon(torch.optim.Optimizer):
    """Momentum, with every direction of a step made the same length. Torch's own needs bfloat16, slow on most CPUs."""

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                pace = self.state[weight].setdefault("pace", torch.zeros_like(weight)).lerp_(weight.grad, 0.1)
                left, sizes, right = torch.linalg.svd(weight.grad.lerp(pace, 0.9), full_matrices=False)
                weight.mul_(1 - 0.05 * group["lr"]).sub_(group["lr"] * (left * (sizes > 0)) @ right)


def batches(examples: Sequence[Example], rng: random.Random) -> list[Sequence[Example]]:
    """Random batches of passages of about one length, which need little padding."""
    shuffled, pool = rng.sample(examples, len(examples)), BATCH * SORTED_BATCHES
    ordered = [
        e for n in range(0, len(shuffled), pool) for e in sorted(shuffled[n : n + pool], key=lambda e: len(e.text))
    ]
    cut: list[Sequence[Example]] = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return rng.sample(cut, len(cut))


def texts(example: Example) -> list[str]:
    return [example.heading + example.text, *(pair.statement for pair in example.pairs)]


def loss_of(model: Model, batch: Sequence[Example]) -> Tensor:
    logits, marks = model([texts(example) for example in batch])
    pairs = [(example, pair) for example in batch for pair in example.pairs]
    allowed = torch.tensor([[verdict in pair.verdicts for verdict in Verdict] for _, pair in pairs])
    by_exit = (logits.logsumexp(2) - logits.masked_fill(~allowed, -1e4).logsumexp(2)).mean(1)
    loss = by_exit[-1] + EARLY_EXIT_WEIGHT * by_exit[:-1].mean()
    inside, known = torch.zeros(marks.shape[1:]), torch.zeros(marks.shape[1:])
    for row, (example, pair) in enumerate(pairs):
        if pair.spans or pair.verdicts == {Verdict.SILENT}:
            shift, offsets = len(example.heading), [(0, 0), *model.tokens(texts(example)[0])[1], (0, 0)]
            marked = [any(a - shift < end and start < b - shift for start, end in pair.spans) for a, b in offsets]
            inside[row, : len(marked)], known[row, : len(marked)] = torch.tensor(marked), 1
    errors = functional.binary_cross_entropy_with_logits(marks, inside.expand_as(marks), known, reduction="none")
    by_exit = errors.sum((1, 2)) / known.sum().clamp(min=1)
    return loss + SPAN_WEIGHT * (by_exit[-1] + by_exit[:-1].mean()) / 2


def fit(model: Model, steps: Sequence[Sequence[Example]], rate: float, minutes: float = math.inf) -> Iterator[float]:
    """Take one step for each batch, and yield its loss. The rate falls to zero with the steps or the minutes."""
    if not steps:
        return
    with torch.no_grad():
        # The first batch that a new model sees sets its scales, so it is a large one.
        model.eval()([texts(example) for batch in steps[:6] for example in batch])
    low_rank = [weight for name, weight in model.named_parameters() if name.startswith("layers.")]
    heads = [weight for name, weight in model.named_parameters() if not name.startswith("layers.")]
    optimizers = [
        Muon([{"params": low_rank, "share": 1.0}], {}),
        torch.optim.AdamW([{"params": heads, "share": HEAD_RATE_SHARE}], betas=(0.9, 0.98), weight_decay=0.1),
    ]
    began = time.monotonic()
    for done, batch in enumerate(steps):
        if (spent := max(done / len(steps), (time.monotonic() - began) / 60 / minutes)) >= 1:
            return
        loss = loss_of(model.train(), batch)
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate * group["share"] * min((done + 1) / WARM_UP_STEPS, 1, 1.2 * (1 - spent))
            optimizer.step()
        yield loss.item()
