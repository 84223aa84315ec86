import assert from 'node:assert/strict';
import type { CallOutput, Candidate, search } from '#contracts';
import { BUDGET, CLIENT, MESSAGES, QUESTION } from '../../cli/src/demo/conversation.js';
import { GrpcClient } from '../../testing/doors/grpc-client.js';
import { type Env, eventually, PersonClient, publishSession, signIn } from '../../testing/index.js';

/** Goes in by every published port, with nothing but what `.env` holds. */
export async function useEveryPort(gateway: string, nats: string, env: Env): Promise<void> {
  const url = `http://${gateway}:7700`;
  const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(url)).text()) ?? [];
  assert(script, 'The dashboard is missing.');
  assert.match((await fetch(url + script)).headers.get('content-type') ?? '', /javascript/);

  const signedIn = await signIn(url, 'default', env.VOUCH_OWNER_EMAIL ?? '', env.VOUCH_OWNER_PASSWORD);
  const owner = new PersonClient(url, signedIn);
  const assistant = await owner.issueKey();
  const inbox = () => owner.all<Candidate>('/memory-candidates');
  const session = { session_id: 'image', messages: MESSAGES };
  await publishSession(`nats://agent:${env.NATS_AGENT_PASSWORD}@${nats}:4222`, assistant.secret, session);
  await eventually(async () => (await inbox()).length > 1, 180_000);
  for (const { id } of await inbox()) await owner.ok.post(`/memory-candidates/${id}/approve`, {});
  await owner.idle(180_000);

  const find = (query: string) =>
    assistant.ok.post<CallOutput<typeof search>>('/search', { query, rerank: true });
  await eventually(async () => {
    const { items, degraded } = await find(QUESTION);
    assert.deepEqual([items[0]?.memory.content.includes(BUDGET), degraded], [true, false]);
    // A single match is not reranked.
    const several = await find(CLIENT.name);
    assert(several.items.length > 1 && !several.degraded, 'Nothing was reranked.');
    assert.deepEqual(new Set(Object.values((await owner.idle()).services)), new Set(['up']));
  });

  const grpc = new GrpcClient(`${gateway}:7701`);
  const answer = await grpc
    .call('Search', { query: QUESTION }, { token: assistant.secret })
    .finally(() => grpc.close());
  assert(JSON.stringify(answer).includes(BUDGET), 'gRPC did not find the budget.');
}
