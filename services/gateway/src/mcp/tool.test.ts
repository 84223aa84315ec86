import { expect, it } from 'vitest';
import { z } from 'zod';
import { Subject, Text, TimeInput } from '#contracts';
import { parseArguments } from './tool.js';

const input = z.strictObject({
  query: Subject,
  subject: Subject.optional(),
  since: TimeInput.optional(),
  limit: z.int().optional(),
  active_client: Text.optional(),
});

it('an empty string counts as not given, unless it is a valid value or the argument is required', () => {
  const fields = { query: 'paper', subject: '', since: '', limit: '', active_client: '' };
  expect(parseArguments(input, fields)).toEqual({ query: 'paper', active_client: '' });
  expect(() => parseArguments(input, { query: '' })).toThrow('query: must not be empty');
});
