import { readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Meeting {
  turns: { speaker: string; text: string }[];
}

/** Real meetings as `Name: text` lines, one after another, and from the start again if they run out. */
export function transcriptOf(characters: number): string {
  const file = join(process.env.VOUCH_EVAL_DATA ?? '../shared/data', 'meetings.jsonl');
  const turns = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .flatMap((line) => (JSON.parse(line) as Meeting).turns);
  const lines: string[] = [];
  let room = characters;
  for (;;) {
    for (const { speaker, text } of turns) {
      lines.push(`${speaker}: ${text.slice(0, room)}`);
      room -= text.length;
      if (room <= 0) return lines.join('\n');
    }
  }
}
