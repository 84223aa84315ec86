import type { Memory } from '#contracts';
import { readSections } from './data.js';
import { type EvalRow, share } from './row.js';

export const notesRow: EvalRow = {
  name: 'notes',
  async run({ api, progress }) {
    const notes = readSections('workplace-notes.txt').flatMap(([type, lines]) =>
      lines.map((content, index) => ({ content, type, isSetAside: index % 2 === 1 })),
    );
    const outcomes: { isSetAside: boolean; isRight: boolean }[] = [];
    for (const [index, { content, type, isSetAside }] of notes.entries()) {
      const { memory } = await api.ok.post<{ memory: Memory }>('/memories', {
        content,
        subject: `note-${index}`,
      });
      progress(outcomes.push({ isSetAside, isRight: memory.type === type }), notes.length);
    }
    const accuracy = (setAside: boolean): number =>
      share(
        outcomes.filter(({ isSetAside }) => isSetAside === setAside),
        ({ isRight }) => isRight,
      );
    return [
      { label: 'type right, set aside', value: accuracy(true), atLeast: 0.85 },
      { label: 'type right, used for tuning', value: accuracy(false), atLeast: 0.85 },
    ];
  },
};
