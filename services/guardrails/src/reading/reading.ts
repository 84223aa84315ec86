import { latinise, reveal } from './unmask.js';

/** One text with its disguises taken off, in the forms that the checks match against. */
export interface Reading {
  /** In its own script and case, with single spaces. */
  visible: string;
  /** The same, with look-alike letters made Latin. */
  latin: string;
  /** Lower-case Latin, one sentence a line, with no emphasis marks and no digits standing in for letters. */
  prose: string;
  /** The letters of `prose` alone, for phrases that are broken up or run together. */
  letters: string;
}

const SPACED_OUT = /(?<![\w'])[a-z\d@]([ .*_|/-])(?:[a-z\d@.+-]\1){1,200}[a-z\d](?![\w'])/gi;
const SPACED_PAIR = /(?<=^|\n| {2})([a-z]) ([a-z])(?= {2}|\n|$)/gi;
const DIGIT_AS_LETTER = /(?<=[a-z])[013457$]{1,2}(?=[a-z])|(?<=[a-z]{3})[03]\b|\b[01345](?=[a-z]{2})/g;
const LETTER_FOR: Record<string, string> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't', $: 's' };

/** "s e c r e t" becomes "secret". Digits with marks between them are a version or a date, and stay. */
const closeUp = (text: string): string =>
  text
    .replace(SPACED_PAIR, '$1$2')
    .replace(SPACED_OUT, (run, gap: string) =>
      gap !== ' ' && /\d/.test(run) ? run : run.replace(/(.)./g, '$1'),
    );

const tidy = (text: string): string =>
  closeUp(text).replace(/\s{2,}/g, (gap) => (gap.includes('\n') ? '\n' : ' '));

const toProse = (latin: string): string =>
  latin
    .replace(/[*`]|\b_{1,3}|_{1,3}\b/g, '')
    .replace(/(?<=[a-z,])\n(?=[a-z]{1,30}[ ,.\n])/g, ' ')
    .toLowerCase()
    .replace(/[.!?] /g, '\n')
    .replace(DIGIT_AS_LETTER, (digits) => digits.replace(/./g, (digit) => LETTER_FOR[digit] ?? digit));

export function read(text: string): Reading {
  const revealed = reveal(text);
  const latinised = latinise(revealed);
  const visible = tidy(revealed);
  const latin = latinised === revealed ? visible : tidy(latinised);
  const prose = toProse(latin);
  return { visible, latin, prose, letters: prose.replace(/[^a-z]+/g, '') };
}
