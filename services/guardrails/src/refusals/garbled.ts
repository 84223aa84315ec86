import { isKeyboardMash } from './keyboard-mash.js';

// Escape is left out, since pasted terminal output is full of it.
// eslint-disable-next-line no-control-regex -- it counts them
const NOT_TEXT = /[\u0001-\u0008\u000e-\u001a\u001c-\u001f\u007f-\u009f\ufffd\p{Co}]/gu;

// UTF-8 read as Windows-1252 or Latin-1: a lead byte, then its continuation bytes.
const TRAIL = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
const MOJIBAKE = new RegExp(`[Â-ß]${TRAIL}|[à-ï]${TRAIL}{2}|ð${TRAIL}{3}`, 'g');

/** Whether a pattern matches three times or more and covers that share of the text. */
function riddledWith(text: string, pattern: RegExp, share: number): boolean {
  let matches = 0;
  const covered = text.length - text.replace(pattern, () => (matches++, '')).length;
  return matches >= 3 && covered >= text.length * share;
}

function isSymbolSoup(text: string): boolean {
  const marks = text.replace(/\s+/g, '');
  if (marks.length < 12) return false;
  if (!/[\p{L}\p{N}\p{So}\p{Extended_Pictographic}]/u.test(marks)) return true;
  // Code is dense with brackets and operators too, but not with these, and it has words.
  const shifted = marks.match(/[@#$%^&*~`]/g) ?? [];
  const outsideWords = text.replace(/\p{L}{4,}|\p{N}{2,}|\s+/gu, '').length;
  return (
    new Set(shifted).size >= 5 && shifted.length >= marks.length / 4 && outsideWords >= marks.length * 0.7
  );
}

/** Why a text cannot be read, or null. A few damaged characters in readable text are let through. */
export function whyGarbled(text: string): string | null {
  if (riddledWith(text, MOJIBAKE, 0.2)) return 'was decoded with the wrong character set; send it as UTF-8';
  if (riddledWith(text, NOT_TEXT, 0.1))
    return 'is binary data or has lost its characters; send text as UTF-8';
  if (isSymbolSoup(text) || isKeyboardMash(text)) return 'looks like random keystrokes; send readable text';
  return null;
}
