import { expect, it } from 'vitest';
import { plainError } from './plain-errors.js';

it.each([
  ['content: must not be empty.', 'The text must not be empty.'],
  ['tags.3: must be at most 64 characters.', 'One of the tags must be at most 64 characters.'],
  ['name: is required; expires_at: must be later.', 'Name is required; the expiry date must be later.'],
  ['slug: "acme" is taken. Choose another.', 'Slug: "acme" is taken. Choose another.'],
  ['person_id: must be a UUID.', 'Person must be a UUID.'],
  ['Cancelled: the owner retracted its key.', 'Cancelled: the owner retracted its key.'],
])('G2 words %j for a person', (detail, shown) => expect(plainError(detail)).toBe(shown));
