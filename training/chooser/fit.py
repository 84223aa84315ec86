"""Fits the chooser to the labelled passages on standard input: `npm run fit:chooser`."""

import argparse
import json
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch.nn.functional import binary_cross_entropy_with_logits

from training.adapters import lora
from training.chooser.model import Outcome, Passage, new_chooser, read

# Each of these weights is seen seldom, and so must move further each time.
GRAM_RATE = 3e-2
BATCH_SIZE = 8
REPEATED_SHARE = 0.25
# Hiding a few words makes the model read a sentence's build, and not its topic. The tokens below 2,000 are signs.
HIDDEN_SHARE = 0.04
FIRST_WORD_TOKEN = 2000
MASK_TOKEN = 103


def batches_of(passages: list[Passage]) -> list[list[Passage]]:
    shuffled = random.sample(passages, len(passages))
    return [shuffled[start : start + BATCH_SIZE] for start in range(0, len(shuffled), BATCH_SIZE)]


def partly_hidden(passage: Passage) -> Passage:
    tokens = [
        MASK_TOKEN if token >= FIRST_WORD_TOKEN and random.random() < HIDDEN_SHARE else token
        for token in passage["tokens"]
    ]
    return {**passage, "tokens": tokens}


def joined(outcomes: list[Outcome]) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.cat([one.keep_logits for one in outcomes]), torch.cat([one.is_kept for one in outcomes])


def measure(model: torch.nn.Module, passages: list[Passage]) -> list[Outcome]:
    by_set: dict[str, list[Outcome]] = defaultdict(list)
    for passage in passages:
        with torch.no_grad():
            outcome = read(model, passage)
        by_set[passage["set"]].append(outcome)
        by_set["all"].append(outcome)
    for name, outcomes in sorted(by_set.items()):
        logits, is_kept = joined(outcomes)
        found = is_kept[logits > 0].sum()
        loss = sum(outcome.loss for outcome in outcomes) / len(logits)
        print(f"  {name:24} found {found / is_kept.sum():.2f}, right {found / (logits > 0).sum():.2f}, loss {loss:.3f}")
    return by_set["all"]


def calibrate(model: torch.nn.Module, outcomes: list[Outcome]) -> None:
    """Scales and shifts the first output, so that its chances hold on sources that the model has not seen."""
    logits, is_kept = joined(outcomes)
    scale, shift = torch.ones(1, requires_grad=True), torch.zeros(1, requires_grad=True)
    optimiser = torch.optim.Adam([scale, shift], lr=0.02)
    for _ in range(500):
        optimiser.zero_grad()
        torch.autograd.backward(binary_cross_entropy_with_logits(logits * scale + shift, is_kept))
        optimiser.step()
    with torch.no_grad():
        model.get_parameter("heads.sentence")[0] *= scale
        model.get_parameter("heads.grams")[:, 0] *= scale
        bias = model.get_parameter("heads.sentence_bias")
        bias[0] = bias[0] * scale + shift
    print(f"Calibrated with a scale of {scale.item():.2f} and a shift of {shift.item():.2f}")


def mixed(passages: list[Passage], new_sets: list[str]) -> list[Passage]:
    """All of the new sets, and enough of the others that those are not forgotten."""
    return [one for one in passages if random.random() < REPEATED_SHARE] + [
        one for name in new_sets for one in passages if one["set"] == name
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resume", type=Path, help="an adapter to go on from")
    parser.add_argument("--new", nargs="+", help="the sets to dwell on; one named twice counts twice")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--rate", type=float, default=8e-4)
    options = parser.parse_args()

    random.seed(0)
    torch.manual_seed(0)
    passages: list[Passage] = [json.loads(line) for line in sys.stdin]
    set_aside = [passage for passage in passages if passage["isSetAside"]]
    training = [passage for passage in passages if not passage["isSetAside"]]

    model = new_chooser()
    if options.resume:
        model.load_state_dict(load_file(options.resume), strict=False)
    epochs = [batches_of(mixed(training, options.new) if options.new else training) for _ in range(options.epochs)]
    optimiser, schedule = lora.optimiser_for(model, options.rate, sum(map(len, epochs)), {"heads.grams": GRAM_RATE})
    for epoch, batches in enumerate(epochs, 1):
        for batch in batches:
            for passage in batch:
                torch.autograd.backward(read(model, partly_hidden(passage)).loss / BATCH_SIZE)
            torch.nn.utils.clip_grad_norm_(lora.trainable(model).values(), 5.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        print(f"Epoch {epoch}, {time.process_time():.0f} s of CPU, on the sources set aside:", flush=True)
        outcomes = measure(model, set_aside)
        lora.save(model, "chooser")
    calibrate(model, outcomes)
    lora.save(model, "chooser")


if __name__ == "__main__":
    main()
