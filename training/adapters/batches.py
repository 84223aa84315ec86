import random
from collections.abc import Callable, Sequence
from typing import TypeVar

Example = TypeVar("Example")

BATCHES_SORTED_TOGETHER = 20


def shuffled_batches(
    examples: Sequence[Example], size: int, length_of: Callable[[Example], int]
) -> list[list[Example]]:
    """Random batches of examples of like length, since a CPU pays for padding in full."""
    shuffled = random.sample(examples, len(examples))
    span = size * BATCHES_SORTED_TOGETHER
    ordered = [
        example
        for start in range(0, len(shuffled), span)
        for example in sorted(shuffled[start : start + span], key=length_of)
    ]
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return random.sample(batches, len(batches))
