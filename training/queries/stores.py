"""Reads the examples: stores of memories, each memory followed by the queries that need it."""

from dataclasses import dataclass, field
from pathlib import Path

EXAMPLES = Path(__file__).parent / "examples"


@dataclass
class Query:
    text: str
    store: int
    # Positions among all memories. An off-topic query has none.
    answers: list[int] = field(default_factory=list)


@dataclass
class Examples:
    memories: list[str]
    store_of_memory: list[int]
    queries: list[Query]


def read_examples() -> Examples:
    """`# ` starts a store. `? ` is a question, `! ` a task and `- ` an off-topic query. Other lines are memories."""
    memories: list[str] = []
    store_of_memory: list[int] = []
    queries: dict[tuple[int, str], Query] = {}
    store = -1
    for path in sorted(EXAMPLES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            mark, text = line[:2], line[2:]
            if mark == "# ":
                store += 1
            elif mark in ("? ", "! ", "- "):
                query = queries.setdefault((store, text), Query(text, store))
                if mark != "- ":
                    query.answers.append(len(memories) - 1)
            elif line.strip():
                memories.append(line)
                store_of_memory.append(store)
    return Examples(memories, store_of_memory, list(queries.values()))
