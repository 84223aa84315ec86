import { expect } from 'vitest';
import { eventually } from '../../testing/e2e/index.js';

export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });

export const PREFERENCE = 'I prefer email over phone calls for everything that concerns invoices.';
export const DECISION = 'We decided to move the spring launch to Lisbon because the venue is cheaper.';

export const settled = (client, { id }, status = 'done') =>
  eventually(async () => {
    const source = await client.ok.get(`/sources/${id}`);
    expect(source.status).toBe(status);
    return source;
  });

/** Sends a session and waits until it is done. */
export const processed = async (client, messages, fields = {}) =>
  settled(client, await client.ok.post('/sessions', { session_id: 'chat', messages, ...fields }));

export function upload(client, bytes, filename, fields = {}) {
  const form = new FormData();
  form.set('file', new Blob([bytes]), filename);
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return client.post('/sources', form);
}
