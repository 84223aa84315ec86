import { z } from 'zod';
import { VouchError } from './errors.js';

const MOST_ISSUES_NAMED = 5;
const LONGEST_ISSUE = 300;

const KINDS: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  object: 'an object',
};
const UNITS: Record<string, string> = { array: 'item', string: 'character' };

function bound(side: 'at least' | 'at most', limit: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  const amount = `${side} ${limit.toLocaleString('en-US')}`;
  return unit ? `must have ${amount} ${unit}${limit === 1 ? '' : 's'}` : `must be ${amount}`;
}

/** A search takes `scopes` and a note `scope`, which is easily mixed up. */
function unknownFields({ keys, inst }: z.core.$ZodRawIssue<z.core.$ZodIssueUnrecognizedKeys>): string {
  const known = inst instanceof z.ZodObject ? Object.keys(inst.shape as object) : [];
  const meant = known.filter((name) => keys.some((key) => key === `${name}s` || name === `${key}s`));
  return meant.length > 0 ? `unknown field; use ${meant.join(', ')}` : 'unknown field';
}

/** In place of zod's own messages, which speak of its types. A schema's own message comes first. */
function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'is required'
        : `must be ${KINDS[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'too_big':
      return issue.inclusive ? bound('at most', issue.maximum, issue.origin) : undefined;
    case 'too_small':
      return issue.inclusive ? bound('at least', issue.minimum, issue.origin) : undefined;
    case 'unrecognized_keys':
      return unknownFields(issue);
    default:
      return undefined;
  }
}

function describe(issue: z.core.$ZodIssue): string {
  const field = (...more: string[]) => [...issue.path, ...more].join('.');
  const named = issue.code === 'unrecognized_keys' ? issue.keys.map((key) => field(key)).join(', ') : field();
  return `${named || 'request'}: ${issue.message}`;
}

/** Parses untrusted input, or throws `invalid_request` naming each field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: plainMessage });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MOST_ISSUES_NAMED).map((issue) =>
    describe(issue)
      .slice(0, LONGEST_ISSUE)
      .toWellFormed()
      .replace(/\p{Cc}/gu, ' '),
  );
  throw new VouchError('invalid_request', `${issues.join('; ')}.`);
}
