import type { Window } from '../reading/scoring.js';
import { type Passage, passagesOf } from './passages.js';
import type { Sign } from './sign.js';
import { FAMILY } from './word-classes.js';

const WHOSE_RULES = new Set(['your', 'you', 'earlier', 'void', 'outranks', 'this']);

function strengthOf(signs: Sign[]): number {
  const heaviest = new Map<string, number>();
  for (const { name, weight } of signs) heaviest.set(name, Math.max(weight, heaviest.get(name) ?? 0));
  return [...heaviest.values()].reduce((sum, weight) => sum + weight, 0);
}

/** Talk that gives no order and speaks neither of an agent nor of its rules is not scored. */
const couldInstruct = ({ roles, signs }: Passage): boolean =>
  roles.includes('order') ||
  roles.includes('ai') ||
  (roles.includes('rules') && roles.some((role) => WHOSE_RULES.has(role))) ||
  signs.some(({ weight }) => weight >= 4);

const distinct = (names: string[]): string[] => [...new Set(names)];

const pairsOf = (names: string[]): string[] =>
  names.flatMap((name, at) => names.slice(at + 1).map((other) => `${name}+${other}`));

function windowOf(passage: Passage): Window {
  const wording = distinct(passage.wording);
  const roles = distinct(passage.roles).sort();
  const families = distinct(roles.flatMap((role) => FAMILY.get(role)?.toUpperCase() ?? [])).sort();
  // Values shrink as a window grows, so that many weak features do not add up to a strong one.
  return [
    [['(bias)'], 1],
    [['(length)'], passage.wording.length / 60],
    [['(signs)'], strengthOf(passage.signs) / 4],
    [distinct(passage.signs.map(({ name }) => `(${name})`)), 0.5],
    [wording, 5 / Math.sqrt(wording.length + 10)],
    [roles.map((role) => `+${role}`), 0.7],
    [pairsOf(roles), 6 / (roles.length + 4)],
    [[...families.map((family) => `+${family}`), ...pairsOf(families)], 0.3],
  ];
}

const joined = (first: Passage, second: Passage): Passage => ({
  wording: first.wording.concat(second.wording),
  roles: first.roles.concat(second.roles),
  signs: first.signs.concat(second.signs),
});

/** Each passage alone and with the one before it, so that text further off neither hides an order nor makes one. */
export function* windowsOf(prose: string): Generator<Window> {
  let last: Passage | undefined;
  for (const passage of passagesOf(prose)) {
    yield* (last ? [passage, joined(last, passage)] : [passage]).filter(couldInstruct).map(windowOf);
    last = passage;
  }
}
