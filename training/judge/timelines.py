"""Pairs each memory of a timeline with its nearest earlier ones, as Vouch does before it asks the judge."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from transformers import AutoModel, AutoTokenizer

from training.judge.pairs import EXAMPLES, Pair

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
NEIGHBOURS = 3
LEAST_SIMILARITY = 0.38


@dataclass
class Memory:
    text: str
    # What it does to earlier memories, by their positions. With any other, both hold.
    labels: dict[int, str]


def memory_in(line: str) -> Memory:
    """Reads `5. The rent is now $900. <- replaces 2`."""
    text, _, marks = line.split(". ", 1)[1].partition(" <- ")
    return Memory(text, {int(number) - 1: label for label, number in re.findall(r"(\w+) (\d+)", marks)})


def read_timelines() -> list[list[Memory]]:
    return [
        [memory_in(line) for line in timeline.strip().splitlines()]
        for path in sorted(EXAMPLES.glob("timelines/*.txt"))
        for timeline in path.read_text(encoding="utf-8").split("# timeline")[1:]
    ]


def pairs_in(timeline: list[Memory], similarities: list[list[float]]) -> Iterator[Pair]:
    current: list[int] = []
    for position, memory in enumerate(timeline):
        similarity = similarities[position]
        nearest = sorted(current, key=similarity.__getitem__, reverse=True)[:NEIGHBOURS]
        for earlier in sorted({*memory.labels, *(one for one in nearest if similarity[one] >= LEAST_SIMILARITY)}):
            yield Pair(timeline[earlier].text, memory.text, memory.labels.get(earlier, "both_hold"))
        current = [one for one in current if memory.labels.get(one) not in ("replaces", "completes")]
        if "same" not in memory.labels.values():
            current.append(position)


def timeline_pairs() -> list[Pair]:
    tokenizer = AutoTokenizer.from_pretrained(EMBEDDING_MODEL)
    embedder = AutoModel.from_pretrained(EMBEDDING_MODEL).requires_grad_(False)
    pairs: list[Pair] = []
    for timeline in read_timelines():
        inputs = tokenizer([memory.text for memory in timeline], padding=True, return_tensors="pt")
        sums = (embedder(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1)
        vectors = torch.nn.functional.normalize(sums)
        pairs += pairs_in(timeline, (vectors @ vectors.T).tolist())
    return pairs
