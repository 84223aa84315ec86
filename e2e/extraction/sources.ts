import { randomUUID } from 'node:crypto';
import { eventually } from '../../testing/e2e/index.js';

/** A Wednesday. */
const HELD_AT = '2024-05-15T10:00:00Z';

export const user = (content, fields = {}) => ({ role: 'user', content, ...fields });
export const assistant = (content) => ({ role: 'assistant', content });

export const sendSession = (client, messages, fields = {}) =>
  client.ok.post('/sessions', { session_id: randomUUID(), ended_at: HELD_AT, messages, ...fields });

export async function sendSource(client, kind, lines) {
  const { items } = await client.ok.post('/sources', {
    kind,
    occurred_at: HELD_AT,
    content: lines.join('\n'),
  });
  return items[0];
}

/** The source once it has this status, with its candidates. */
export async function outcomeOf(client, sending, status = 'done') {
  const { id } = await sending;
  const source = await eventually(async () => {
    const now = await client.ok.get(`/sources/${id}`);
    if (now.status !== status) throw new Error(`The source is ${now.status}: ${now.error}`);
    return now;
  });
  const candidates = await client.all(`/memory-candidates?source_id=${id}`);
  return { ...source, candidates, contents: candidates.map(({ content }) => content).sort() };
}
