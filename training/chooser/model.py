"""The chooser: an adapted encoder, and the layers that services/embedding/src/runners/chooser.ts applies to it."""

from dataclasses import dataclass
from typing import TypedDict

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel

from training.adapters import lora
from training.adapters.precision import fastest_precision

BASE = "sentence-transformers/all-MiniLM-L12-v2"
REVISION = "a50ef00143b4d5391434df20ae11632588ac25be"
# The layers below stay as they are, which shortens the backward pass.
ADAPTED_LAYERS = tuple(f"encoder.layer.{layer}." for layer in range(3, 12))
RANK = 24
WIDTH = 384
TYPES = 11
GRAM_BUCKETS = 8192
POINTER_WIDTH = 64
REACH = 12
# What each task counts for, beside the choice of what to keep.
TYPE_WEIGHT = 0.35
EDGE_WEIGHT = 0.25
SUPPORT_WEIGHT = 0.5


class Sentence(TypedDict):
    span: list[int]
    words: list[list[int]]
    grams: list[int]
    mayLeanOn: list[bool]
    isCore: bool
    type: int | None
    edges: list[int] | None
    support: int | None


class Passage(TypedDict):
    set: str
    isSetAside: bool
    tokens: list[int]
    segments: list[int]
    sentences: list[Sentence]


@dataclass
class Outcome:
    """Of the sentences of a passage's core."""

    loss: torch.Tensor
    keep_logits: torch.Tensor
    is_kept: torch.Tensor


def small_random(rows: int) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.randn(rows, WIDTH) * 0.02)


def means_of(states: torch.Tensor, spans: list[list[int]]) -> torch.Tensor:
    starts, ends = torch.tensor(spans).T[..., None]
    places = torch.arange(len(states))
    return ((starts <= places) & (places < ends)) / (ends - starts) @ states


class Heads(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Whether to keep a sentence, whether it stands alone, and its type. Non-Latin letters add to each.
        self.sentence = small_random(2 + TYPES)
        self.sentence_bias = torch.nn.Parameter(torch.zeros(2 + TYPES))
        self.grams = torch.nn.Parameter(torch.zeros(GRAM_BUCKETS, 2 + TYPES))
        # Whether a word is the first that counts, and whether it is the last.
        self.edges = small_random(2)
        # A sentence leans on the one whose offer best meets what it asks, allowing for their distance.
        self.asking = small_random(POINTER_WIDTH)
        self.offering = small_random(POINTER_WIDTH)
        self.distance = torch.nn.Parameter(-0.3 * torch.arange(-REACH, REACH + 1).abs())

    def forward(self, states: torch.Tensor, sentences: list[Sentence]) -> Outcome:
        vectors = means_of(states, [sentence["span"] for sentence in sentences])
        logits = vectors @ self.sentence.T + self.sentence_bias
        if any(sentence["grams"] for sentence in sentences):
            logits = logits + torch.stack([self.of_grams(sentence["grams"]) for sentence in sentences])
        places = torch.arange(len(sentences))
        distances = (places - places[:, None]).clamp(-REACH, REACH)
        supports = vectors @ self.asking.T @ (vectors @ self.offering.T).T + self.distance[distances + REACH]
        supports = torch.where(distances == 0, logits[:, 1:2], supports)
        supports = supports.masked_fill(~torch.tensor([sentence["mayLeanOn"] for sentence in sentences]), -1e4)
        edges = states @ self.edges.T

        is_core = torch.tensor([sentence["isCore"] for sentence in sentences])
        is_kept = torch.tensor([sentence["type"] is not None for sentence in sentences])[is_core].float()
        loss = binary_cross_entropy_with_logits(logits[is_core, 0], is_kept, reduction="sum")
        for index, sentence in enumerate(sentences):
            if not sentence["isCore"]:
                continue
            if sentence["type"] is not None:
                loss = loss + TYPE_WEIGHT * cross_entropy(logits[index, 2:], torch.tensor(sentence["type"]))
            if sentence["edges"] is not None:
                by_word = means_of(edges, sentence["words"]).T
                loss = loss + EDGE_WEIGHT * cross_entropy(by_word, torch.tensor(sentence["edges"]), reduction="sum")
            if sentence["support"] is not None:
                loss = loss + SUPPORT_WEIGHT * cross_entropy(supports[index], torch.tensor(sentence["support"]))
        return Outcome(loss, logits[is_core, 0].detach(), is_kept)

    def of_grams(self, grams: list[int]) -> torch.Tensor:
        return self.grams[torch.tensor(grams, dtype=torch.long)].sum(0) / max(len(grams), 1) ** 0.5


def new_chooser() -> torch.nn.Module:
    model: torch.nn.Module = AutoModel.from_pretrained(
        BASE, revision=REVISION, add_pooling_layer=False, attn_implementation="eager"
    )
    model.requires_grad_(False)
    for name, layer in list(model.named_modules()):
        if name.startswith(ADAPTED_LAYERS) and isinstance(layer, torch.nn.Linear):
            model.set_submodule(name, lora.LowRank(layer, RANK))
    model.add_module("heads", Heads())
    # Without dropout, which is slow on a CPU.
    return model.eval()


def read(model: torch.nn.Module, passage: Passage) -> Outcome:
    """One passage at a time stays in the processor's cache, and needs no padding."""
    with fastest_precision():
        encoded = model(input_ids=torch.tensor([passage["tokens"]]), token_type_ids=torch.tensor([passage["segments"]]))
    outcome: Outcome = model.get_submodule("heads")(encoded.last_hidden_state[0].float(), passage["sentences"])
    return outcome
