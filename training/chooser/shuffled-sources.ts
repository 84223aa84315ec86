// Written sources have habits: few memories each, in their longest sentences, and seldom at the start. A model learns
// those unless it also reads sources that are put together at random, from sentences that need no context.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { MemoryType } from '#contracts';
import { Random } from '../../bench/traffic/random.js';
import { sentencesOf } from '../../services/extraction/src/language/sentences.js';
import { type MarkedSource, readMarkedSources } from './marked-sources.js';

const NOTES = 'training/extraction/examples';
const SOURCES = 1500;
const SENTENCES_IN_A_SOURCE = [1, 1, 1, 2, 2, 3, 4, 6, 8];
const LONGEST_BORROWED = 60;
const SHORTEST_PASSED_OVER = 15;
const LONGEST_REPLY = 250;
const FRAMES = [
  { heading: 'chat', speakers: ['user'], isAnswered: true },
  { heading: 'chat', speakers: ['user'], isAnswered: false },
  { heading: 'chat', speakers: ['user'], isAnswered: false },
  { heading: 'meeting', speakers: ['Noor', 'Tomas Berg', 'Ada', 'Kenji'], isAnswered: false },
];

const marked = (type: string, sentence: string): string =>
  sentence.replace(/^(.*?)([.。]?)$/, `[[${type}|$1]]$2`);

/** The examples of the classifier of notes, whose labels are the types and three kinds of passing talk. */
function labelledNotes(): string[] {
  return readdirSync(NOTES).flatMap((file) => {
    const { name } = parse(file);
    const lines = readFileSync(`${NOTES}/${file}`, 'utf8').trim().split('\n');
    // Said to an assistant, a question or an order is no memory.
    if (name === 'question') return [];
    if (name === 'commitment')
      return lines.filter((line) => /\b(?:I|We|will)\b/.test(line)).map((line) => marked(name, line));
    return MemoryType.safeParse(name).success ? lines.map((line) => marked(name, line)) : lines;
  });
}

/** Short marks that stand alone. A short decision, such as "use zod", needs its context to differ from an order. */
const keptIn = ({ chunks, marks }: MarkedSource): string[] =>
  marks.flatMap(({ turn, start, end, type, leansOn }) => {
    const text = chunks[turn]?.text.slice(start, end) ?? '';
    return type && type !== 'decision' && !leansOn && text.length <= LONGEST_BORROWED
      ? marked(type, `${text}.`)
      : [];
  });

/** Short unmarked sentences of a user. One about the speaker may be unmarked only because it is role-play. */
const passedOverIn = ({ chunks, marks }: MarkedSource): string[] =>
  chunks
    .filter(
      ({ turn, role, text }) =>
        role === 'user' && !/[\n:"]/.test(text) && !marks.some((mark) => mark.turn === turn),
    )
    .flatMap(({ text }) => sentencesOf(text))
    .filter(({ length }) => length > SHORTEST_PASSED_OVER && length <= LONGEST_BORROWED)
    .filter((sentence) => !/\b(?:i|im|my|remember|forget|save|store)\b/i.test(sentence));

/** Whatever an assistant says next, short of agreeing to forget, a person's fact is worth keeping. */
const repliesIn = ({ chunks, marks }: MarkedSource): string[] =>
  chunks
    .filter(({ turn, role }) => role === 'assistant' && !marks.some((mark) => mark.turn === turn))
    .map(({ text }) => text.replaceAll('\n', '\n  '))
    .filter((text) => text.length <= LONGEST_REPLY && !/forg[eo]t|won't|\[\[|\{\{/i.test(text));

export function shuffledSources(written: MarkedSource[]): MarkedSource[] {
  const random = new Random('shuffled sources');
  const chats = written.filter(({ kind }) => kind === 'session');
  const pools = [labelledNotes(), chats.flatMap(keptIn), chats.flatMap(passedOverIn)];
  const replies = chats.flatMap(repliesIn);

  return Array.from({ length: SOURCES }).flatMap(() => {
    const { heading, speakers, isAnswered } = random.pick(FRAMES);
    let text = `# ${heading}`;
    for (let left = random.pick(SENTENCES_IN_A_SOURCE), isFirst = true; left > 0; left--, isFirst = false) {
      if (isFirst || random.below(5) < 3) {
        if (!isFirst && isAnswered) text += `\nassistant: ${random.pick(replies)}`;
        text += `\n${random.pick(speakers)}:`;
      }
      const sentence = random.pick(random.pick(pools));
      text += ` ${sentence}${/[.!?。！？]\]*$/.test(sentence) ? '' : '.'}`;
    }
    return readMarkedSources(isAnswered ? `${text}\nassistant: ${random.pick(replies)}` : text);
  });
}
