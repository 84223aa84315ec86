import { randomBytes } from 'node:crypto';
import { tellStory } from '../demo/story.js';
import { Instance } from '../instance/instance.js';
import { freePort } from '../processes/ports.js';
import { stopRequested } from '../processes/signals.js';
import { temporaryFolder } from '../processes/temporary-folder.js';

export async function demo({ keepRunning = false }): Promise<void> {
  const stopping = stopRequested();
  const temporary = temporaryFolder();
  const signIn = { email: 'noor@example.com', password: randomBytes(12).toString('hex') };
  // Invented memories must not reach the servers of a real installation.
  const { DATABASE_URL, NATS_URL, QDRANT_URL, VOUCH_HOST, VOUCH_PUBLIC_URL, ...inherited } = process.env;
  const instance = new Instance({
    VOUCH_LOG_LEVEL: 'error',
    ...inherited,
    VOUCH_DATA_DIR: temporary.path,
    VOUCH_HTTP_PORT: String(await freePort()),
    VOUCH_GRPC_PORT: String(await freePort()),
    VOUCH_NATS_PORT: String(await freePort()),
    VOUCH_RATE_LIMIT: '0',
    VOUCH_OWNER_EMAIL: signIn.email,
    VOUCH_OWNER_PASSWORD: signIn.password,
  });

  const show = async () => {
    console.log('Starting a throw-away Vouch...');
    await instance.start();
    await tellStory(instance.url, signIn);
    if (!keepRunning)
      return console.log('\nThat instance is now deleted. `npm start` or `vouch up` runs one that stays.');
    console.log(`\nOpen ${instance.url} and sign in as ${signIn.email} with ${signIn.password}`);
    console.log('Press Ctrl-C to stop and delete it.');
    await stopping;
  };
  try {
    await Promise.race([show(), stopping]);
  } finally {
    await instance.stop();
    temporary.remove();
  }
  process.exit(0);
}
