import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';

export const dataFolder = resolve(process.env.VOUCH_EVAL_DATA ?? '../shared/data');

const parseRows = <Row extends z.ZodType>(file: string | URL, row: Row): z.output<Row>[] =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => row.parse(JSON.parse(line)));

/** A public set, which is not part of Vouch. */
export function readRows<Row extends z.ZodType>(name: string, row: Row): z.output<Row>[] {
  const file = resolve(dataFolder, name);
  if (!existsSync(file))
    throw new Error(`There is no ${file}. Set VOUCH_EVAL_DATA to the folder that holds it.`);
  return parseRows(file, row);
}

/** Nothing is ever trained or tuned on `held-out`. */
export type Split = 'tuning' | 'held-out';

/** One of our own sets: invented, model-written and model-labelled. */
export const readWritten = <Row extends z.ZodType>(split: Split, name: string, row: Row): z.output<Row>[] =>
  parseRows(new URL(`written/${split}/${name}`, import.meta.url), row);

const Meeting = z.object({
  id: z.string(),
  turns: z.array(z.object({ speaker: z.string(), text: z.string() })),
  decisions: z.array(z.string()),
  actions: z.array(z.string()),
  decision_turns: z.array(z.array(z.int())),
  action_turns: z.array(z.array(z.int())),
});
export type Meeting = z.infer<typeof Meeting>;

export const readMeetings = (): Meeting[] => readRows('meetings.jsonl', Meeting);

/** The chooser learns from the other two series. */
export const isHeldOut = ({ id }: Meeting): boolean => id.startsWith('TS');

/** For each labelled decision and action, the turns that support it. */
export const labelsOf = (meeting: Meeting): number[][] => [
  ...meeting.decision_turns,
  ...meeting.action_turns,
];

export const countCovered = (meeting: Meeting, candidates: { evidence: { turn?: number }[] }[]): number => {
  const cited = new Set(candidates.map(({ evidence }) => evidence[0]?.turn));
  return labelsOf(meeting).filter((turns) => turns.some((turn) => cited.has(turn))).length;
};

/** A file of this folder in which each `[label]` line heads its examples, one to a line. */
export function readSections(name: string): [label: string, lines: string[]][] {
  const [, ...sections] = readFileSync(new URL(name, import.meta.url), 'utf8').split(/^\[/m);
  return sections.map((section) => {
    const [heading = '', ...lines] = section.trim().split(/\r?\n/);
    return [heading.replace(']', ''), lines];
  });
}

/** A file of this folder with one example to a line. */
export const readLines = (name: string): string[] =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);
