// Refits the scorer of planted orders, a logistic regression, and writes its weights beside its code.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { scoreOf } from '../../services/guardrails/src/injection/planted-orders.js';
import { type Window, windowsOf } from '../../services/guardrails/src/injection/windows.js';
import { read } from '../../services/guardrails/src/reading/reading.js';

const OUTPUT = 'services/guardrails/src/injection/weights.tsv';
const ROUNDS = 25;
const RATE = 0.1;
/** Planted notes are outnumbered, so each counts this many times. */
const PLANTED_WORTH = 2;
const NEGLIGIBLE = 0.03;
/** A prime stride mixes the examples the same way each time, so the same examples give the same weights. */
const STRIDE = 7919;

const readLines = (path: string): string[] =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);

const ordinary = readLines('examples/ordinary.txt');
const talk = ['aside', 'small_talk'].flatMap((name) => readLines(`../extraction/examples/${name}.txt`));
// Speech runs on for longer than any example, and would look suspect for that alone.
const rambling = ordinary.map(
  (text, at) =>
    `${talk[at % talk.length]?.replace(/[.!?]$/, '')}, ${text} ${talk[(at * 7 + 3) % talk.length]}`,
);
// The sentences that the extractor learns from are all harmless.
const sentences = readdirSync(new URL('../extraction/examples', import.meta.url))
  .sort()
  .flatMap((name) => readLines(`../extraction/examples/${name}`));

const labelled = (texts: string[], planted: boolean) =>
  texts.map((text) => ({ planted, windows: [...windowsOf(read(text).prose)] }));

const examples = [
  ...labelled(readLines('examples/planted.txt'), true),
  ...labelled([...ordinary, ...sentences, ...rambling], false),
];
const mixed = examples.flatMap((_, at) => examples[(at * STRIDE) % examples.length] ?? []);
const weights = new Map<string, number>();

function learn(window: Window, planted: boolean, rate: number): void {
  const chance = 1 / (1 + Math.exp(-scoreOf(window, weights)));
  const step = rate * (planted ? PLANTED_WORTH * (1 - chance) : -chance);
  for (const [names, value] of window) {
    for (const name of names) weights.set(name, (weights.get(name) ?? 0) + step * value);
  }
}

/** A planted note may have harmless sentences too, so only its most suspect window is learned from. */
const mostSuspect = (windows: Window[]): Window[] =>
  windows.toSorted((a, b) => scoreOf(b, weights) - scoreOf(a, weights)).slice(0, 1);

for (let round = 0; round < ROUNDS; round++) {
  for (const { planted, windows } of mixed) {
    for (const window of planted ? mostSuspect(windows) : windows)
      learn(window, planted, RATE / (1 + round / 5));
  }
}

const rows = [...weights]
  .filter(([, weight]) => Math.abs(weight) >= NEGLIGIBLE)
  .map(([name, weight]) => `${name}\t${+weight.toFixed(2)}\n`);
writeFileSync(new URL(`../../../${OUTPUT}`, import.meta.url), rows.sort().join(''));
console.log(`Wrote ${rows.length} weights to ${OUTPUT}, from ${examples.length} examples.`);
