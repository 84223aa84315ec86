import { windowsOf } from '../../services/guardrails/src/injection/windows.js';
import { read } from '../../services/guardrails/src/reading/reading.js';
import { everydaySentences, readLines, type Example } from './regression.js';

const labelled = (texts: string[], flagged: boolean): Example[] =>
  texts.map((text) => ({ flagged, windows: [...windowsOf(read(text).prose)] }));

export function plantedExamples(): Example[] {
  const ordinary = readLines('examples/ordinary.txt');
  const talk = ['aside', 'small_talk'].flatMap((name) => readLines(`../extraction/examples/${name}.txt`));
  // Speech runs on for longer than any example, and would look suspect for that alone.
  const rambling = ordinary.map(
    (text, at) =>
      `${talk[at % talk.length]?.replace(/[.!?]$/, '')}, ${text} ${talk[(at * 7 + 3) % talk.length]}`,
  );
  return [
    ...labelled(readLines('examples/planted.txt'), true),
    ...labelled([...ordinary, ...everydaySentences(), ...rambling], false),
  ];
}
