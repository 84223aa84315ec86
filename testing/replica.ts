import type { ServiceName } from '#contracts';
import { DataFolder } from '../cli/src/data-folder/data-folder.js';
import { freePort } from '../cli/src/processes/ports.js';
import { answersReady } from './cluster.js';
import type { Env } from './stack.js';
import { VouchProcess } from './vouch-process.js';
import type { Vouch } from './vouch.js';

/** One more replica of a service, beside a running `vouch up`. */
export async function startReplica(vouch: Vouch, service: ServiceName, env: Env = {}): Promise<VouchProcess> {
  const port = await freePort();
  const joined = {
    DATABASE_URL: vouch.databaseUrl,
    NATS_URL: vouch.natsUrl,
    VOUCH_SECRET: new DataFolder(vouch.dataDir).secret('vouch-secret'),
    VOUCH_HTTP_PORT: String(port),
  };
  const isReady = () => answersReady(`http://127.0.0.1:${port}`);
  const replica = new VouchProcess(['serve', service], { ...vouch.env, ...joined, ...env }, isReady);
  await replica.start();
  return replica;
}
