import { type CountryCode, isPossiblePhoneNumber, isValidPhoneNumber } from 'libphonenumber-js/max';
import { leadUpTo, oneOf, phrases, re, someMatch } from '../reading/patterns.js';
import { isBusinessNumber } from './business-numbers.js';

const DIGIT_GROUPS =
  /(?<![\w+/=]|\w-|\d[.,])(?:\(?\+ ?|\()?\d(?:[ .)/-]{0,3}\(?\d){6,16}(?=x\d|[^\w%]|$)(?![.,:-]?\d)/g;
const DATE = re`(?:(?:19|20)\d\d[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:19|20)?\d\d)`;
const NOT_A_PHONE = new RegExp(
  re`^\(?(?:${DATE}(?![./]?\d|-\d\d$)|(?:19|20)\d\d ?[/-] ?(?:19|20)\d\d\b|\d{1,3}(?:\.\d{1,3}){3}$|\d{1,20}\.\d{1,20}$|[1-9]\d{0,2}(?:[ .]?\d{3})?[ .]?000$|\d\d?[.]\d\d ?-)`,
);

const LINE = phrases(
  '(?:tele|cell)?phones?|tel|ph|mobile|mob|cell|fax|landline|hotline|desk|whatsapp|sms|call|ring|dial|text|contact',
  '(?:my|his|her|their|your|our|s|new|direct|home|work|office) (?:number|line)',
  'telefon[oe]?|telefonnummer|handy|portable|movil|celular',
);
const GETTING_THROUGH = phrases(
  'call(?:s|ed|ing)?|phoned?|ring|text(?:ed)?|whatsapp|reach(?:ed|able)?|contact(?:ed)?|answer(?:s|ing)?|messages?|voicemail',
);
const CUE_BEFORE = new RegExp(
  oneOf(
    re`${LINE}(?: (?:number|no|me|us|him|her|them|is|was|now|changed|to|(?:for|of) \p{L}{1,20})){0,4}[\s.:#=(-]{0,4}$`,
    re`${GETTING_THROUGH}[^\d.!?\n]{0,25} (?:at|on|to|from|via):? $`,
    re`(?:电话|電話|手机|携帯|전화|тел)\D{0,8}$`,
  ),
  'iu',
);
const CUE_AFTER = /^[ (-]{1,3}(?:office|fax|mobile|cell|home|work|phone)\b/i;
const UNIT_AFTER = /^ ?(?:[€$£]|(?:usd|eur|gbp|euros|dollars|users|people|times|views|impressions|units)\b)/i;

/** Without a word that announces it, a national number must be grouped as it is in one of these countries. */
const NATIONAL_SHAPES: [RegExp, (number: string) => boolean][] = [
  [/^00[1-9]\d{0,2}[ .-]/, (number) => isPossiblePhoneNumber(`+${number.slice(2)}`)],
  [/^\(?0[1-9]\d{0,3}[ .)/-](?:\D{0,3}\d){6}/, validIn('GB', 'DE', 'FR', 'AU', 'JP', 'ZA')],
  [/^\(\d\d\) ?\d{4,5}-\d{4}$/, validIn('BR')],
  [/^1\d\d[ -]\d{4}[ -]\d{4}$/, validIn('CN')],
  [/^[6-9]\d{4}[ -]\d{5}$/, validIn('IN')],
];

function validIn(...countries: CountryCode[]): (number: string) => boolean {
  return (number) => countries.some((country) => isValidPhoneNumber(number, country));
}

function isPhoneNumber(match: RegExpExecArray): boolean {
  const [number] = match;
  const end = match.index + number.length;
  const after = match.input.slice(end, end + 16);
  if (NOT_A_PHONE.test(number) || UNIT_AFTER.test(after)) return false;
  if (number.includes('+') && isPossiblePhoneNumber(number.replace('(0)', '').replace(/[()]/g, '')))
    return true;
  if (isBusinessNumber(match)) return false;
  if (CUE_BEFORE.test(leadUpTo(match)) || CUE_AFTER.test(after)) return true;
  return NATIONAL_SHAPES.some(([shape, exists]) => shape.test(number) && exists(number));
}

/** Looked for apart from other digit groups, since its shape stands out even with numbers on either side. */
const NORTH_AMERICAN = /(?<![\w/]|[a-z]-|\d\d[.-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?!\d|[.-]\d)/gi;

export const hasPhoneNumber = (text: string): boolean =>
  someMatch(text, NORTH_AMERICAN, (match) => !isBusinessNumber(match)) ||
  someMatch(text, DIGIT_GROUPS, isPhoneNumber);
