import { getCountrySpecifications, isValidIBAN } from 'ibantools';
import { leadUpTo, oneOf, re, someMatch } from '../reading/patterns.js';
import type { Reading } from '../reading/reading.js';
import { isBusinessNumber } from './business-numbers.js';
import { hasPhoneNumber } from './phone-numbers.js';

const standingAlone = (number: string): RegExp =>
  new RegExp(re`(?<![\w/]|\w[.-])${number}(?!\w|[.-]\d)`, 'g');

const SSN = standingAlone(re`\d{3}( ?- ?|[ .]?)\d\d\1\d{4}`);
const SSN_CUE = /\b(?:ssn|ss#|social|itin|tax ?(?:payer )?id)/i;

const isSsn = (match: RegExpExecArray): boolean =>
  SSN_CUE.test(leadUpTo(match)) ||
  (match[1] !== '' && !match[0].startsWith('000') && !isBusinessNumber(match));

const CARD = standingAlone(
  oneOf(re`\d{12,19}`, re`\d{4}( ?- ?|[ .\n])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}(?:\1\d{1,4}(?:\1\d{3})?)?)`),
);
const CARD_CUE = /\b(?:cards?|cc|visa|mastercard|amex|maestro|credit|debit)\b/i;
/** The networks' first digits, with the lengths that they issue. */
const ISSUED =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:2[2-7]|5[0-8])\d{14}|3\d{13,15}|(?:2131|1800)\d{11}|6\d{15,18})$/;

function passesLuhn(digits: string): boolean {
  const sum = [...digits].reverse().reduce((total, digit, place) => {
    const value = Number(digit) * (1 + (place % 2));
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return sum % 10 === 0;
}

function isCard(match: RegExpExecArray): boolean {
  const digits = match[0].replace(/\D/g, '');
  // A last short group may be the security code or the month of expiry.
  const readings = match[1] && digits.length > 16 ? [digits, digits.slice(0, 16)] : [digits];
  const numbers = readings.filter(passesLuhn);
  if (numbers.length === 0 || isBusinessNumber(match)) return false;
  const surroundings = leadUpTo(match) + match.input.slice(match.index, match.index + 60);
  return numbers.some((number) => ISSUED.test(number)) || CARD_CUE.test(surroundings);
}

const IBAN_START = /\b([a-z]{2}) ?\d\d(?=((?:[ -]?[a-z\d]){11,30}))/gi;
const COUNTRIES = getCountrySpecifications();

function isIban(match: RegExpExecArray): boolean {
  const [start, country = '', rest = ''] = match;
  const length = COUNTRIES[country.toUpperCase()]?.chars;
  if (!length) return false;
  const iban = (start + rest).replace(/[ -]/g, '').toUpperCase().slice(0, length);
  // One that is called an IBAN gives the account away even with a digit mistyped.
  return iban.length === length && (isValidIBAN(iban) || /\biban\b/i.test(leadUpTo(match)));
}

const DOMAIN_PART = re`[\p{L}\d-]{1,63}`;
const EMAIL = new RegExp(
  oneOf(
    // Not a Git remote, the password of a URL or an image such as logo@2x.png.
    re`@(?<=[\p{L}\d_+-]@)(?<!\bgit@|://[^\s/]{1,100}@)(?!\dx\.)(?:${DOMAIN_PART}\.){1,5}\p{L}{2}`,
    re`\w ?[[(]at[\])] ?${DOMAIN_PART}(?:\.| ?[[(]dot[\])] ?| dot )\p{L}{2}`,
    re`\w @ ${DOMAIN_PART} ?\. ?(?:com|org|net|edu|gov|io|co|example)\b`,
  ),
  'iu',
);

export const hasPersonalData = ({ visible, latin }: Reading): boolean =>
  EMAIL.test(visible) ||
  someMatch(latin, SSN, isSsn) ||
  someMatch(latin, CARD, isCard) ||
  someMatch(latin, IBAN_START, isIban) ||
  hasPhoneNumber(visible);
