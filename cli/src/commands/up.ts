import { markSignInSeen, signInHint } from '../instance/first-sign-in.js';
import { Instance } from '../instance/instance.js';
import { stopRequested } from '../processes/signals.js';

function announce({ data, url, natsAddress }: Instance): void {
  const rows = [
    ['Dashboard', url],
    ...signInHint(data),
    ['REST', `${url}/api/v1`],
    ['MCP', `${url}/mcp`],
    ...(natsAddress ? [['NATS', natsAddress]] : []),
    ['Data', data.root],
  ];
  const table = rows.map(([label = '', value]) => `  ${label.padEnd(11)}${value}`).join('\n');
  console.log(`\nVouch is ready.\n\n${table}\n\nPress Ctrl-C to stop.`);
  markSignInSeen(data);
}

export async function up(): Promise<void> {
  const stopping = stopRequested();
  const instance = new Instance(process.env);
  try {
    if (await Promise.race([instance.start().then(() => true), stopping])) {
      announce(instance);
      await stopping;
    }
  } finally {
    await instance.stop();
  }
  console.log('Vouch has stopped.');
  process.exit(0);
}
