import { afterAll, beforeAll, expect, it } from 'vitest';
import { eventually, publishSession, startCluster } from '../testing/e2e/index.js';

const turn = (name, content) => ({ role: 'user', name, content });
const MESSAGES = [
  turn('Imani', 'Hello everyone, can you hear me all right?'),
  turn('Tomas', 'Loud and clear. How was the holiday?'),
  turn('Imani', 'Lovely, thanks. First item is what we charge for the Larkspur kettle.'),
  turn('Tomas', 'Shops told us that sixty is too steep, and below forty we make a loss.'),
  turn('Imani', 'Then we have decided to sell the Larkspur kettle for 49 euros.'),
  turn('Tomas', 'Good. I will send the packaging drafts to the printer by Thursday.'),
  turn('Imani', 'Thanks all, talk next week.'),
];
const IN_OTHER_WORDS = 'What is the price of the water boiler?';

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.dispose());

it('X1 P1 P6 R1 U1 a finished conversation becomes memory once a person approves it, with each service in its own process', async () => {
  expect(new Set(cluster.processes.map(({ pid }) => pid)).size).toBe(8);
  const owner = await cluster.newWorkspace();
  const assistant = await owner.issueKey();
  const recalled = async (query) => {
    const answers = await Promise.all(
      ['/search', '/context'].map((path) => assistant.ok.post(path, { query })),
    );
    return answers.map(({ items }) => items.map(({ memory }) => memory.id));
  };

  await publishSession(cluster.agentNatsUrl, assistant.secret, { session_id: 'kettle', messages: MESSAGES });
  await eventually(async () => expect(await owner.all('/sources')).toMatchObject([{ status: 'done' }]));
  await owner.idle();

  const proposals = await owner.all('/memory-candidates');
  expect(proposals.map(({ type }) => type)).toEqual(expect.arrayContaining(['decision', 'commitment']));
  for (const { content, evidence } of proposals) {
    expect(evidence).not.toEqual([]);
    for (const { quote, turn } of evidence) expect(MESSAGES[turn].content).toContain(quote);
    expect(await recalled(content)).toEqual([[], []]);
  }

  const price = proposals.find(({ content }) => content.includes('49 euros'));
  expect((await assistant.post(`/memory-candidates/${price.id}/approve`, {})).status).toBe(403);
  const { memory } = await owner.ok.post(`/memory-candidates/${price.id}/approve`, {});
  expect(memory.provenance).toMatchObject({
    assistant: { id: assistant.id },
    session_id: 'kettle',
    approved_by: { id: owner.id },
  });
  await owner.idle();
  expect(await recalled(IN_OTHER_WORDS)).toEqual([[memory.id], [memory.id]]);

  const exitCodes = await Promise.all(cluster.processes.map((service) => service.stop('SIGTERM')));
  expect(exitCodes).toEqual(Array(8).fill(0));
  for (const server of [cluster.servers.postgres, cluster.servers.nats]) {
    await server.stop();
    await server.start();
  }
  await cluster.start();

  await owner.idle();
  expect(await recalled(IN_OTHER_WORDS)).toEqual([[memory.id], [memory.id]]);
  expect((await owner.all('/audit')).map(({ action }) => action)).toEqual(
    expect.arrayContaining(['source.accepted', 'memory.proposed', 'memory.approved', 'memory.indexed']),
  );
  expect(await owner.ok.get('/audit/verify')).toMatchObject({ valid: true });
  expect(cluster.log()).not.toContain('Larkspur');
});
