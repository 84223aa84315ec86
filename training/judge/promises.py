"""Pairs one person's promises for one client with the news of each, so that only the task tells them apart."""

import random
from itertools import product

from training.judge.pairs import EXAMPLES, Pair

PEOPLE = ("Noor", "Tomas", "Ada Brandt", "Kenji", "The user", "Ilse", "Femi Strand")
CLIENTS = ("Halvard", "Brindle", "Corvane", "the board", "Pellam Foods", "the school")
DEADLINES = ("", "", " by Friday", " by 2026-04-17", " next week")
TIMES = (" on 2026-04-15", " on 2025-11-03", " on March 4, 2026", " yesterday", "")
OTHER_TASKS = 3
ROUNDS = 3


def promise_pairs() -> list[Pair]:
    """Each line of promises.tsv is a task and its completion, with `{}` for the client."""
    tasks = [line.split("\t") for line in (EXAMPLES / "promises.tsv").read_text(encoding="utf-8").splitlines()]
    pairs = []
    for _, (task, done) in product(range(ROUNDS), tasks):
        person, client = random.choice(PEOPLE), random.choice(CLIENTS)
        news = f"{person} {done.format(client)}{random.choice(TIMES)}."
        for promised in {task, *(other for other, _ in random.sample(tasks, OTHER_TASKS))}:
            promise = f"{person} will {promised.format(client)}{random.choice(DEADLINES)}."
            pairs.append(Pair(promise, news, "completes" if promised == task else "both_hold"))
    return sorted(pairs, key=repr)
