"""Reads the examples: an earlier note, a later one, and what the later does to the earlier."""

import json
import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

EXAMPLES = Path(__file__).parent / "examples"
# In the order of the model's outputs.
LABELS = ("replaces", "same", "both_hold", "completes")
COMMON_WORD_USES = 150


@dataclass(frozen=True)
class Pair:
    earlier: str
    later: str
    label: str


def read_pairs(name: str = "*") -> list[Pair]:
    return [
        Pair(**json.loads(line))
        for path in sorted(EXAMPLES.glob(f"{name}.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def words_of(text: str) -> list[str]:
    return re.findall(r"[A-Za-z]+", text)


def mismatched_pairs(pairs: list[Pair], count: int) -> list[Pair]:
    """Joins a change to a like-worded note about someone else, as a search for neighbours does."""
    uses = Counter(word for pair in pairs for word in words_of(f"{pair.earlier} {pair.later}"))
    changes = [pair for pair in pairs if pair.label in ("replaces", "completes")]
    terms = {pair.earlier: {word for word in words_of(pair.earlier) if uses[word] < COMMON_WORD_USES} for pair in pairs}

    def names_in(text: str) -> set[str]:
        return {word for word in words_of(text) if word.istitle() and word.lower() not in uses}

    names = {text: names_in(text) for text in terms}
    about_someone = [pair for pair in changes if names_in(pair.later.split()[0]) & names[pair.earlier]]
    mismatched = []
    for change in random.sample(about_someone, count):
        own_names = names[change.earlier] | names_in(change.later)
        own_terms = terms[change.earlier] | set(words_of(change.later))
        others = [text for text in terms if not names[text] & own_names]
        nearest = max(others, key=lambda text: len(terms[text] & own_terms) / (len(terms[text]) + 5))
        mismatched.append(Pair(nearest, change.later, "both_hold"))
    return mismatched
