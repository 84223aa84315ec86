import type { TextKind, Verdict } from '#contracts';
import { whyGarbled } from './garbled.js';

/** The most characters that each kind of text may have. */
export type Limits = Record<Exclude<TextKind, 'fragment'>, number>;

const SOMETHING_VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Counts code points, and reads no further than the limit. */
function isLongerThan(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  let index = 0;
  for (let count = 0; count < limit; count++) index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  return index < text.length;
}

export function refusalOf(text: string, kind: TextKind, limits: Limits): Verdict['refusal'] {
  if (kind !== 'fragment' && isLongerThan(text, limits[kind])) {
    const limit = limits[kind].toLocaleString('en-US');
    return {
      code: 'too_large',
      reason: `is over the limit of ${limit} characters for a ${kind}; shorten it or send it in parts`,
    };
  }
  if (!SOMETHING_VISIBLE.test(text)) return { code: 'invalid_request', reason: 'is empty' };
  // Postgres cannot store this character, so a fragment is refused for it too.
  if (text.includes('\0')) {
    return { code: 'garbled', reason: 'contains a NUL character, as binary data does; send text as UTF-8' };
  }
  const reason = kind === 'fragment' ? null : whyGarbled(text);
  return reason === null ? null : { code: 'garbled', reason };
}
