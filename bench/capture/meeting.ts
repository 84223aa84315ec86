import { readMeetings } from '../eval/data.js';

/** Real meetings as `Name: text` lines, one after another, and from the start again if they run out. */
export function transcriptOf(characters: number): string {
  const turns = readMeetings().flatMap((meeting) => meeting.turns);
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
