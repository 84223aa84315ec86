"""Fits the judge of pairs: `python -m training.judge.fit`."""

import argparse
import random
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from training.adapters import lora
from training.adapters.batches import shuffled_batches
from training.adapters.precision import fastest_precision
from training.judge.pairs import LABELS, Pair, mismatched_pairs, read_pairs
from training.judge.promises import promise_pairs
from training.judge.timelines import timeline_pairs

BASE = "cross-encoder/nli-MiniLM2-L6-H768"
REVISION = "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
# The base's output that each label starts from: contradiction, entailment, neutral, contradiction.
STARTING_OUTPUTS = [0, 1, 2, 0]
# The two layers below stay as they are, which shortens the backward pass.
ADAPTED_LAYERS = tuple(f"roberta.encoder.layer.{layer}." for layer in range(2, 6))
RANK = 16
RATE = 1e-3
EPOCHS = 2
BATCH_SIZE = 16
MISMATCHED_PAIRS = 400
CORRECTION_RATE = 4e-4
CORRECTION_EPOCHS = 3
FAMILY_RATE = 6e-4
FAMILY_EPOCHS = 2
TIMELINE_RATE = 6e-4
TIMELINE_EPOCHS = 2
PROMISE_RATE = 2e-4
LEAST_REPEATED_PAIRS = 600


def adapted_model() -> torch.nn.Module:
    model: torch.nn.Module = AutoModelForSequenceClassification.from_pretrained(
        BASE, revision=REVISION, attn_implementation="eager"
    )
    model.requires_grad_(False)
    for name, layer in list(model.named_modules()):
        if name.startswith((*ADAPTED_LAYERS, "classifier.dense")) and isinstance(layer, torch.nn.Linear):
            model.set_submodule(name, lora.LowRank(layer, RANK))

    entailment_head = model.get_submodule("classifier.out_proj").state_dict()
    head = torch.nn.Linear(entailment_head["weight"].shape[1], len(LABELS))
    head.load_state_dict({name: weights[STARTING_OUTPUTS] for name, weights in entailment_head.items()})
    model.set_submodule("classifier.out_proj", head)

    # The head reads only the first token, so the last layer need not finish the others.
    model.get_submodule(f"{ADAPTED_LAYERS[-1]}attention.output").register_forward_pre_hook(
        lambda _, inputs: tuple(states[:, :1] for states in inputs)
    )
    # Without dropout, which is slow on a CPU.
    return model.eval()


def train(model: torch.nn.Module, epochs: list[list[Pair]], rate: float) -> None:
    """Saves the adapter after each epoch."""
    tokenizer = AutoTokenizer.from_pretrained(BASE, revision=REVISION)
    lengths = {pair: len(tokenizer(pair.earlier, pair.later)["input_ids"]) for pairs in epochs for pair in pairs}
    batched = [shuffled_batches(pairs, BATCH_SIZE, lengths.__getitem__) for pairs in epochs]
    optimiser, schedule = lora.optimiser_for(model, rate, sum(map(len, batched)))

    for epoch, batches in enumerate(batched, 1):
        losses = []
        for step, batch in enumerate(batches, 1):
            inputs = tokenizer(
                [pair.earlier for pair in batch], [pair.later for pair in batch], padding=True, return_tensors="pt"
            )
            labels = torch.tensor([LABELS.index(pair.label) for pair in batch])
            with fastest_precision():
                logits = model(**inputs).logits
            loss = torch.nn.functional.cross_entropy(logits.float(), labels, label_smoothing=0.02)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(lora.trainable(model).values(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if step % 25 == 0:
                progress = f"Epoch {epoch}, step {step} of {len(batches)}, {time.process_time():.0f} s of CPU"
                print(f"{progress}: loss {sum(losses[-25:]) / 25:.3f}", flush=True)
        lora.save(model, "judge")


def go_on(model: torch.nn.Module, new: list[Pair], earlier: list[Pair], rate: float, epochs: int) -> None:
    """Mixes the new examples with earlier ones, so that those are not forgotten."""
    random.seed(1)
    repeated = max(LEAST_REPEATED_PAIRS, len(new) * 3 // 4)
    train(model, [new + random.sample(earlier, repeated) for _ in range(epochs)], rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resume", type=Path, help="an adapter to go on from, with the last stage alone")
    checkpoint: Path | None = parser.parse_args().resume

    random.seed(0)
    torch.manual_seed(0)
    model = adapted_model()
    written = read_pairs()
    corrections = read_pairs("corrections/*")
    families = read_pairs("families/*")
    timelines = timeline_pairs()
    if checkpoint:
        model.load_state_dict(load_file(checkpoint), strict=False)
    else:
        # The contrasts are few and short, and teach what the other sets leave out, so they count twice.
        pairs = written + read_pairs("contrasts") + mismatched_pairs(written, MISMATCHED_PAIRS)
        train(model, [pairs] * EPOCHS, RATE)
        go_on(model, corrections, written, CORRECTION_RATE, CORRECTION_EPOCHS)
        go_on(model, corrections + families, written, FAMILY_RATE, FAMILY_EPOCHS)
        go_on(model, timelines, written + corrections + families, TIMELINE_RATE, TIMELINE_EPOCHS)
    go_on(model, promise_pairs(), written + corrections + families + timelines, PROMISE_RATE, epochs=1)


if __name__ == "__main__":
    main()
