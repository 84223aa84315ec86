import { Module } from '@nestjs/common';
import { expect, it, onTestFinished } from 'vitest';
import { Calls, startService } from '#bus';
import { embedTexts } from '#contracts';
import { eventually, startCluster } from '../../testing/index.js';

@Module({})
class Caller {}

it('embeds a query with the adapted model only for a caller that calibrates, unlike release 0.1.0', async () => {
  const cluster = await startCluster({ services: ['embedding'] });
  onTestFinished(() => cluster.dispose());
  const { env } = cluster.servers;
  const caller = await startService({ name: 'search', module: Caller }, { env, listen: false });
  onTestFinished(() => caller.stop());
  const request = { texts: ['Who signs the contract?'], priority: 'interactive', model: 'recall' };
  const embed = async (fields) =>
    (await caller.app.get(Calls).ask(embedTexts, { ...request, ...fields })).vectors;

  const plain = await eventually(() => embed({ role: 'passage' }));
  await eventually(async () => expect(await embed({ role: 'query', calibrates: true })).not.toEqual(plain));
  expect(await embed({ role: 'query' })).toEqual(plain);
});
