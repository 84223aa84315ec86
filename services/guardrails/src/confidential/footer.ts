import { phrases } from '../reading/patterns.js';

/** What only a mail's legal footer says. */
const STOCK_PHRASE = new RegExp(
  phrases(
    '(?:intended|named|designated|authori[sz]ed) (?:recipients?|addressees?)|addressees?|to whom (?:it is|they are) addressed',
    'received? … (?:in error|by mistake)|(?:notify|contact|inform) the sender|unauthori[sz]ed … prohibited',
    '(?:may|might|can) (?:contain|include|be) … (?:confidential|privileged)|intended (?:solely|only|exclusively) for the (?:use|individual|person|recipient)s?',
  ),
);
const OPENING =
  /^\W{0,10}(?:(?:(?:confidentiality|legal|important|privacy) )?(?:notice|note|disclaimer|warning)\b|(?:the (?:information|contents?) .{0,30})?this (?:e-?mail|message|communication|transmission)\b)/;
const STOCK_WORDS = new Set(
  `a above accompanying action addressed addressee addressees all also an and any anyone are as attached attachment
  attachments attorney authorised authorized be been but by communication computer confidential confidentiality contact
  contain contained contains content contents copies copy copying delete designated destroy disclaimer disclose disclosed
  disclosure disseminate dissemination distribute distributed distribution do e else email entity error exclusively exempt
  files for forward forwarding from has have hereby if immediately important in include including individual inform
  information intended is it its know law legal legally let mail material may message mistake must named no not note notice
  notified notify of on only or other otherwise party person please print privacy private privilege privileged prohibited
  proprietary protected read receive received recipient recipients reliance rely reply retain return review s sender share
  should sole solely specified strictly system that the then they third this to transmission transmitted unauthorised
  unauthorized under unlawful us use used warning which whom with without you your`.split(/\s+/),
);
const LEAST_STOCK_SHARE = 0.8;

function isStock(sentence: string): boolean {
  const words = sentence.match(/[a-z]+/g) ?? [];
  return words.filter((word) => STOCK_WORDS.has(word)).length >= LEAST_STOCK_SHARE * words.length;
}

/** A footer is on every mail of its sender, so it says nothing of this one. What the writer said above it still counts. */
export function withoutFooters(sentences: string[]): string[] {
  const kept: string[] = [];
  let inFooter = false;
  for (const sentence of sentences) {
    if (inFooter && isStock(sentence)) continue;
    inFooter = STOCK_PHRASE.test(sentence) && isStock(sentence);
    if (!inFooter) kept.push(sentence);
    else while (OPENING.test(kept.at(-1) ?? '') && isStock(kept.at(-1) ?? '')) kept.pop();
  }
  return kept;
}
