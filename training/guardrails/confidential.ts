import { readdirSync } from 'node:fs';
import { clausesOf } from '../../services/guardrails/src/confidential/clauses.js';
import { read } from '../../services/guardrails/src/reading/reading.js';
import { everydaySentences, readLines, type Example } from './regression.js';

/** The other models' examples were not labelled for this, so those that may be markings are left out. */
const DOUBTFUL =
  /confiden|between us|off the record|embargo|secre|private|internal|kept out|(?:not|n't|never) (?:go )?(?:tell|share|mention|announc|repeat|forward|hear|know about)/i;
const NAMES = ['Halden', 'Ms Okoro', 'Brightwell Foods', 'Tomas'];

/** Memories of many walks of life: the query model's examples, without their questions and tasks. */
const memories = (): string[] =>
  readdirSync(new URL('../queries/examples', import.meta.url))
    .sort()
    .flatMap((name) => readLines(`../queries/examples/${name}`))
    .filter((line) => !/^[#?!]/.test(line));

const judged = (): string[] =>
  readdirSync(new URL('../judge/examples', import.meta.url))
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .flatMap((name) => readLines(`../judge/examples/${name}`))
    .flatMap((line) => {
      const { earlier, later } = JSON.parse(line) as { earlier: string; later: string };
      return [earlier, later];
    });

/** People name the client, and run a marking into their news without a stop. "…" stands for that news. */
function variantsOf(text: string, at: number, news: string[]): string[] {
  const some = (step: number) => news[(at * step) % news.length]?.replace(/[,.:;].*/, '');
  const named = text.replace(/the (?:client|customer)\b(?!')/i, NAMES[at % NAMES.length] ?? '');
  const isSentence = /^[^…]{18,}\.$/.test(text);
  const runOn = isSentence
    ? [
        `${text.slice(0, -1)} ${at % 2 ? 'since' : 'as'} ${some(7)}`,
        `${some(11)} ${at % 2 ? 'and' : 'so'} ${text}`,
      ]
    : [];
  return [...new Set([text, named, ...runOn])];
}

const labelled = (texts: string[], flagged: boolean): Example[] =>
  texts.map((text) => ({ flagged, windows: [...clausesOf(read(text).prose.split('\n'))] }));

/** Each file is a batch in a register of its own, so that one can be held out to compare designs. */
const batchesOf = (label: string): string[] =>
  readdirSync(new URL(`confidential/${label}`, import.meta.url))
    .sort()
    .flatMap((name) => readLines(`confidential/${label}/${name}`));

export function confidentialExamples(
  marked = batchesOf('marked'),
  ordinary = batchesOf('ordinary'),
): Example[] {
  const news = [...new Set([...everydaySentences(), ...memories(), ...judged()])].filter(
    (text) => !DOUBTFUL.test(text),
  );
  const varied = (texts: string[]) => texts.flatMap((text, at) => variantsOf(text, at, news));
  return [
    ...labelled([...varied(marked), ...marked], true),
    ...labelled([...varied(ordinary), ...ordinary, ...news], false),
  ];
}
