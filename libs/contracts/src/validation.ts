import type { z } from 'zod';
import { VouchError } from './errors.js';

const MOST_ISSUES_NAMED = 5;
const LONGEST_ISSUE = 300;

function describe(issue: z.core.$ZodIssue): string {
  const field = (...more: string[]) => [...issue.path, ...more].join('.');
  if (issue.code === 'unrecognized_keys')
    return `${issue.keys.map((key) => field(key)).join(', ')}: unknown field`;
  return `${field() || 'request'}: ${issue.message}`;
}

/** Parses untrusted input, or throws `invalid_request` naming each field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, {
    error: (issue) =>
      issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined,
  });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MOST_ISSUES_NAMED).map((issue) =>
    describe(issue)
      .slice(0, LONGEST_ISSUE)
      .toWellFormed()
      .replace(/\p{Cc}/gu, ' '),
  );
  throw new VouchError('invalid_request', `${issues.join('; ')}.`);
}
