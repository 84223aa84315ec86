import { expect, it } from 'vitest';
import { Vouch } from '#client';
import { eventually, newWorkspace, publishSession, stack } from '../../testing/e2e/index.js';
import { CONVERSATIONS, SAID } from '../../testing/fixtures/ingest/frameworks.js';

it("X1 X4 each framework's messages yield what the user said and no more, over REST and NATS", async () => {
  const owner = await newWorkspace();
  const key = await owner.issueKey();
  const vouch = new Vouch({ url: owner.url, token: key.secret });
  const subjects = [];
  for (const [name, messages] of Object.entries(CONVERSATIONS)) {
    const [rest, event] = ['REST', 'NATS'].map((way) => ({
      session_id: 'chat',
      subject: `${name}, ${way}`,
      messages,
    }));
    await vouch.submitSession(rest);
    await publishSession(stack.agentNatsUrl, key.secret, event);
    subjects.push(rest.subject, event.subject);
  }
  await eventually(async () => (await key.all('/sources')).length === subjects.length);
  await owner.idle();

  const proposals = await owner.all('/memory-candidates');
  expect(proposals.map(({ subject }) => subject).sort()).toEqual(subjects.sort());
  for (const { evidence } of proposals) expect(evidence).toMatchObject([{ quote: SAID }]);
});
