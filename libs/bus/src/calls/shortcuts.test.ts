import { firstValueFrom, of } from 'rxjs';
import { expect, it } from 'vitest';
import { remember, search } from '#contracts';
import { callSubject } from './envelope.js';
import { Shortcuts } from './shortcuts.js';

it('hands over a copy of the calls of a recall alone, and only while their service runs', async () => {
  const shortcuts = new Shortcuts();
  const echo = (question) => Promise.resolve(of(Object.assign(question, { admitted: true })));
  const withdraw = shortcuts.offer(new Map([search, remember].map((call) => [callSubject(call), echo])));
  const question = { body: { input: { since: new Date(0) } } };

  expect(await firstValueFrom(shortcuts.send(callSubject(search), question))).toEqual({
    body: { input: { since: '1970-01-01T00:00:00.000Z' } },
    admitted: true,
  });
  expect(question).not.toHaveProperty('admitted');
  expect(shortcuts.send(callSubject(remember), question)).toBeUndefined();
  withdraw();
  expect(shortcuts.send(callSubject(search), question)).toBeUndefined();
});
