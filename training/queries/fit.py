"""Fits the adapter that embeds queries. Memories keep the base model's vectors, so a refit rebuilds no index."""

import random

import torch
from transformers import AutoModel, AutoTokenizer

from training.adapters import lora
from training.adapters.batches import shuffled_batches
from training.queries.stores import Query, read_examples

BASE = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

RANK = 24
RATE = 2e-3
EPOCHS = 2
BATCH = 48
# Cosines are multiplied by this before the softmax.
SHARPNESS = 20.0
# An answer should lie above the first, and all memories below the second for an off-topic query.
ANSWER_FLOOR = 0.3
OFF_TOPIC_CEILING = 0.25
# How many memories of other stores a query must also beat, and how unlike its answer they must be to count as wrong.
OUTSIDERS = 1000
UNLIKE_THE_ANSWER = 0.45
# The price of moving a query away from where the base model puts it, which keeps what that model knows.
DRIFT_COST = 0.7

tokenizer = AutoTokenizer.from_pretrained(BASE, revision=REVISION)
model = AutoModel.from_pretrained(BASE, revision=REVISION).eval()


def embed(texts: list[str]) -> torch.Tensor:
    tokens = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
    states = model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]
    return torch.nn.functional.normalize(states.sum(1), dim=-1)


def embed_frozen(texts: list[str]) -> dict[str, torch.Tensor]:
    vectors: dict[str, torch.Tensor] = {}
    with torch.no_grad():
        for batch in shuffled_batches(texts, BATCH, len):
            vectors.update(zip(batch, embed(batch), strict=True))
    return vectors


def ranking_loss(query: Query, cosines: torch.Tensor, memories: torch.Tensor, own_store: torch.Tensor) -> torch.Tensor:
    logits = SHARPNESS * cosines
    if not query.answers:
        return torch.nn.functional.softplus(logits[own_store].logsumexp(0) - SHARPNESS * OFF_TOPIC_CEILING)
    is_unlike = (memories[query.answers] @ memories.T).max(0).values < UNLIKE_THE_ANSWER
    is_wrong = own_store | (is_unlike & (torch.rand(len(memories)) < OUTSIDERS / len(memories)))
    is_wrong[query.answers] = False
    rivals = torch.cat([logits[is_wrong], torch.tensor([SHARPNESS * ANSWER_FLOOR])]).logsumexp(0)
    return torch.nn.functional.softplus(rivals - logits[query.answers]).mean()


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    examples = read_examples()
    frozen = embed_frozen([*examples.memories, *(query.text for query in examples.queries)])
    memories = torch.stack([frozen[text] for text in examples.memories])
    stores = torch.tensor(examples.store_of_memory)

    lora.attach(model, RANK)
    batches = [
        batch for _ in range(EPOCHS) for batch in shuffled_batches(examples.queries, BATCH, lambda one: len(one.text))
    ]
    optimiser, schedule = lora.optimiser_for(model, RATE, len(batches))
    for step, batch in enumerate(batches):
        vectors = embed([query.text for query in batch])
        losses = [
            ranking_loss(query, cosines, memories, stores == query.store)
            + DRIFT_COST * (1 - vector @ frozen[query.text])
            for query, vector, cosines in zip(batch, vectors, vectors @ memories.T, strict=True)
        ]
        loss = torch.stack(losses).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 50 == 0:
            print(f"Step {step} of {len(batches)}: loss {loss.item():.3f}", flush=True)
    lora.save(model, "queries")


if __name__ == "__main__":
    main()
