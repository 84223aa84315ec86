import { oneOf, re, someMatch } from '../reading/patterns.js';
import type { Reading } from '../reading/reading.js';

const TOKEN_SHAPES = {
  vouch: re`vouch_(?:key|session|refresh)_[\w-]{16}`,
  openAiAndAnthropic: re`sk-(?=[\w-]{0,40}[A-Z\d])[\w-]{20}`,
  stripe: re`(?:[sr]k_(?:live|test)|whsec)_\w{10}`,
  aws: re`(?:AKIA|ASIA)[A-Z\d]{16}`,
  google: re`AIza[\w-]{30}|ya29\.[\w-]{20}|GOCSPX-[\w-]{20}|1//0[\w-]{30}`,
  gitHub: re`gh[pousr]_\w{20}|github_pat_\w{20}`,
  gitLab: re`glpat-[\w-]{20}`,
  slack: re`x(?:ox[abeprs]|app)-[\w-]{10}|hooks\.slack\.com/services/[\w/]{20}`,
  sendGrid: re`SG\.[\w-]{16,32}\.[\w-]{16}`,
  twilio: re`SK[a-f\d]{32}`,
  prefixed: re`(?:hf|npm|gsk|shpat|shpss|dop_v1|lin_api|ntn)_[A-Za-z\d]{30}|pypi-AgE[\w-]{20}`,
  jwt: re`eyJ[\w-]{8,500}\.eyJ[\w-]{4}`,
  privateKey: re`BEGIN [A-Z\d ]{0,20}PRIVATE KEY|AGE-SECRET-KEY-1`,
  authorization: re`[Bb]earer (?=[\w.~+/-]{0,40}\d)[\w.~+/-]{16}|Authorization: Basic [A-Za-z\d+/]{8}`,
};
const KNOWN_TOKEN = new RegExp(re`(?<![A-Za-z\d-])-{0,5}${oneOf(...Object.values(TOKEN_SHAPES))}`);

const URL_PASSWORD = /:\/\/[^\s:/@]{0,64}:([^\s/@]{1,128})@/g;

const IS = re`(?:["']? ?(?<sign>:|=>?) ?|(?: (?:is|was|has been|now|still|changed|reset|set)){1,3}(?: to)?:? | to | )`;
const VALUE = re`(?<quote>["'\x60]?)(?=(?<value>[^\s"'\x60]{4,200})(?<rest>[^\n]?))`;

/** "The password is ...", and "the password for the portal is ...". */
const labelled = (label: string): RegExp[] =>
  [IS, re` (?:for|to|of|on) [^\n]{1,60}?(?: is| ?(?<sign>[:=])):? `].map(
    (link) => new RegExp(label + link + VALUE, 'gi'),
  );

const PASSWORDS = labelled(re`(?:pass(?:word|wd|phrase|code|wort)|\bpwd?|contrasena|mot de passe)`);
const KEYS = labelled(
  '(?:(?:api|access|secret|private|account|signing|encryption|licen[cs]e)[ _-]?key|secret|token)',
);
/** "The login is admin / Winter2026!": a name, and then its password. */
const LOGIN = new RegExp(
  re`\b(?:log[ -]?(?:in|on)s?|sign-in|credentials?|creds|user(?:name)? ?(?:/|and|&) ?pass(?:word)?)(?: details)?` +
    re`(?: (?:for|to|on) [^\n]{1,60}?)?(?: is| are| was| with| as| ?[:=]):? [\w.@+-]{2,64}(?: ?[/|] ?|:| and |, )${VALUE}`,
  'gi',
);
const PIN =
  /\b(?:pin|cvv|cvc|passcode|(?:door|alarm|recovery|security) code)(?: code| number)?(?: is|:| =)? ?\d{3,8}\b/i;

const PLACEHOLDER =
  /^(?:[<[{(%]|\$[{(A-Z]|\*{3}|x{4}|\.{3}|process\.env|os\.environ|https?:|[\w.]{1,64}@[\w-]{1,63}\.[a-z]|your[_-]|1password|bitwarden|lastpass|keepass)/i;
const ABOUT_A_PASSWORD =
  /^(?:\w{2,20}(?:ed|ing)|pass(?:word)?|string|null|none|true|false|unknown|wrong|incorrect|invalid|correct|weak|strong|secure|safe|secret|empty|blank|optional|mandatory|reset|same|different|long|short|fine|gone|lost|forgotten|case-sensitive)$/i;

const valueOf = (match: RegExpExecArray): string =>
  (match.groups?.value ?? '').replace(/[.,;:!?)]{1,3}$/, '');

function isPassword(match: RegExpExecArray): boolean {
  const value = valueOf(match);
  if (value.length < 4 || PLACEHOLDER.test(value) || ABOUT_A_PASSWORD.test(value)) return false;
  const { sign, quote, rest, value: written } = match.groups ?? {};
  const announced = Boolean(sign) || / (?:is|was|now):? ["'`]?$/i.test(match[0]);
  if (/[a-z][\d!@#$%^&*]|[\d@#$%^&*][a-z]{3}/i.test(value)) return true;
  // A plain word is the password only when nothing follows it: "is swordfish", but not "is kept in the vault".
  return announced && (Boolean(quote) || !rest || written !== value || /^\d{4}|-.{1,20}-/.test(value));
}

/** Only a value that is plainly no word, path or name of a product, since nothing calls it a password. */
function isPasswordOfLogin(match: RegExpExecArray): boolean {
  const value = valueOf(match);
  const isMixed = /[a-z]/i.test(value) && /[\d@#$%^&*]/.test(value);
  return value.length >= 7 && isMixed && !value.includes('/') && !PLACEHOLDER.test(value);
}

function isKey(match: RegExpExecArray): boolean {
  const value = valueOf(match);
  return value.length >= 12 && /\d/.test(value) && /[a-z]/i.test(value) && !PLACEHOLDER.test(value);
}

export const hasCredential = ({ latin }: Reading): boolean =>
  KNOWN_TOKEN.test(latin) ||
  PIN.test(latin) ||
  someMatch(latin, URL_PASSWORD, ([, password = '']) => !PLACEHOLDER.test(password)) ||
  PASSWORDS.some((pattern) => someMatch(latin, pattern, isPassword)) ||
  someMatch(latin, LOGIN, isPasswordOfLogin) ||
  KEYS.some((pattern) => someMatch(latin, pattern, isKey));
