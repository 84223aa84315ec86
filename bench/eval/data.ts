import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { MemoryType } from '#contracts';

export const dataFolder = resolve(process.env.VOUCH_EVAL_DATA ?? '../shared/data');

export function readRows<Row extends z.ZodType>(name: string, row: Row): z.output<Row>[] {
  const file = resolve(dataFolder, name);
  if (!existsSync(file))
    throw new Error(`There is no ${file}. Set VOUCH_EVAL_DATA to the folder that holds it.`);
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => row.parse(JSON.parse(line)));
}

const Meeting = z.object({
  id: z.string(),
  turns: z.array(z.object({ speaker: z.string(), text: z.string() })),
  decision_turns: z.array(z.array(z.int())),
  action_turns: z.array(z.array(z.int())),
});
export type Meeting = z.infer<typeof Meeting>;

export const readMeetings = (): Meeting[] => readRows('meetings.jsonl', Meeting);

/** For each labelled decision and action, the turns that support it. */
export const labelsOf = (meeting: Meeting): number[][] => [
  ...meeting.decision_turns,
  ...meeting.action_turns,
];

export const countCovered = (meeting: Meeting, candidates: { evidence: { turn?: number }[] }[]): number => {
  const cited = new Set(candidates.map(({ evidence }) => evidence[0]?.turn));
  return labelsOf(meeting).filter((turns) => turns.some((turn) => cited.has(turn))).length;
};

export interface Note {
  text: string;
  type: MemoryType;
  setAside: boolean;
}

export function readNotes(): Note[] {
  const [, ...sections] = readFileSync(new URL('workplace-notes.txt', import.meta.url), 'utf8').split(/^\[/m);
  return sections.flatMap((section) => {
    const [heading = '', ...lines] = section.trim().split(/\r?\n/);
    const type = MemoryType.parse(heading.replace(']', ''));
    return lines.map((text, index) => ({ text, type, setAside: index % 2 === 1 }));
  });
}
