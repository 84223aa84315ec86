import type { Passage } from '#contracts';
import { isAssistants, type Statement } from './statements.js';

/** Statements that the chooser reads together. Only those of the core are chosen from: the rest are context. */
export interface Reading {
  statements: Statement[];
  core: Statement[];
  passage: Passage;
}

// In tokens, roughly. With the longest sentence as its core, a passage still has under 500 words.
const CORE = 230;
const BEFORE = 110;
const AFTER = 30;
const OPENING = 40;
const REPLY = 50;
const SENTENCE_OVERHEAD = 4;

const sizeOf = ({ words }: Statement): number =>
  words.reduce((sum, word) => sum + Math.ceil(Buffer.byteLength(word) / 7), SENTENCE_OVERHEAD);

/** The indexes from `start` on, in steps of `step`, whose sizes fit the room. */
function fitting(sizes: number[], start: number, step: 1 | -1, room: number): number[] {
  const indexes: number[] = [];
  for (let at = start; (room -= sizes[at] ?? Infinity) >= 0; at += step) indexes.push(at);
  return indexes;
}

const voiceOf = ({ chunk }: Statement): string | null => chunk.speaker ?? chunk.role;

/** For each statement, where its speaker's run of statements starts and where the next speaker's does. */
function runsOf(statements: Statement[]): { start: number; end: number }[] {
  const voices = statements.map(voiceOf);
  let run = { start: 0, end: 0 };
  return voices.map((voice, at) => {
    if (voice !== voices[run.start]) run = { start: at, end: at };
    run.end = at + 1;
    return run;
  });
}

/** A lone person in a chat is "user" to the model, whatever they are called. */
function passageMaker(all: Statement[]): (statements: Statement[]) => Passage {
  const people = new Set(all.filter((statement) => !isAssistants(statement)).map(voiceOf));
  return (statements) =>
    statements.map((statement) => ({
      speaker:
        isAssistants(statement) || people.size === 1
          ? (statement.chunk.role ?? voiceOf(statement))
          : voiceOf(statement),
      is_assistant: isAssistants(statement),
      starts_line: statement.startsLine,
      words: statement.words,
    }));
}

/**
 * Each statement is in one core. A core comes with its neighbours, with the opening of its turn, which may say that
 * the rest is pasted, and with the start of the reply, which may confirm or refuse it.
 */
export function readingsOf(all: Statement[]): Reading[] {
  const sizes = all.map(sizeOf);
  const runs = runsOf(all);
  const passageOf = passageMaker(all);
  const pick = (indexes: number[]): Statement[] => indexes.flatMap((index) => all[index] ?? []);

  const readings: Reading[] = [];
  for (let start = 0, end; start < all.length; start = end) {
    const before = fitting(sizes, start - 1, -1, BEFORE);
    const room = start === 0 ? CORE + BEFORE : CORE;
    end = start + Math.max(1, fitting(sizes, start, 1, room).length);
    const core = Array.from({ length: end - start }, (_, offset) => start + offset);
    const reply = runs[end - 1]?.end ?? end;
    const indexes = new Set([
      ...fitting(sizes, runs[start]?.start ?? start, 1, OPENING).slice(0, 1),
      ...before,
      ...core,
      ...fitting(sizes, end, 1, AFTER),
      ...fitting(sizes, reply, 1, REPLY),
    ]);
    const statements = pick([...indexes].sort((one, other) => one - other));
    readings.push({ statements, core: pick(core), passage: passageOf(statements) });
  }
  return readings;
}
