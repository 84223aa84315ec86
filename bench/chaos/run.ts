// Two replicas of each service under load and faults, then a check that nothing acknowledged was lost or doubled.
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { SERVICE_NAMES } from '#contracts';
import { startCluster } from '../support/index.js';
import { findViolations } from './checker.js';
import { faultsOf } from './faults.js';
import { Load, SECRET_SCOPE } from './load.js';
import { Random } from './random.js';

const { values } = parseArgs({
  options: {
    faults: { type: 'string', default: '200' },
    writes: { type: 'string', default: '20000' },
    seed: { type: 'string', default: '1' },
  },
});
const wanted = { faults: Number(values.faults), writes: Number(values.writes) };

// The embedded index allows one search replica only.
const searchReplicas = process.env.VOUCH_TEST_QDRANT_URL ? 2 : 1;
const cluster = await startCluster({
  replicas: { ...Object.fromEntries(SERVICE_NAMES.map((name) => [name, 2])), search: searchReplicas },
  env: { VOUCH_MAX_WAITING_PER_KEY: '100000' },
});

try {
  const owner = await cluster.newWorkspace();
  await owner.addScope(SECRET_SCOPE, 'team');
  const assistant = await (await owner.addPerson('editor')).issueKey();
  const gateways = cluster.replicas.get('gateway')?.map(({ url }) => url) ?? [];
  const load = new Load(
    gateways,
    { owner: owner.token, assistant: assistant.secret },
    new Random(`load ${values.seed}`),
  );
  const { acknowledged } = load;

  let inflicted = 0;
  const isDone = () => inflicted >= wanted.faults && acknowledged.writes >= wanted.writes;
  const repeat = async (pauseMs: number, step: () => Promise<void>) => {
    while (!isDone()) await step().then(() => pause(pauseMs));
  };
  // Notes keep pace with the faults, so that writes meet every one of them.
  const writeNotes = async () => {
    if (acknowledged.writes <= (wanted.writes * (inflicted + 1)) / wanted.faults) await load.writeNotes();
  };
  const random = new Random(`faults ${values.seed}`);
  const queue: ReturnType<typeof faultsOf> = [];
  const inflictNext = async () => {
    if (queue.length === 0) queue.push(...random.shuffled(faultsOf(cluster, random)));
    const [name, inflict] = queue.shift() ?? [];
    await inflict?.();
    console.log(
      `${++inflicted}/${wanted.faults} faults, ${acknowledged.writes}/${wanted.writes} writes: ${name}`,
    );
  };
  await Promise.all([
    repeat(500, inflictNext),
    ...[0, 1, 2].map(() => repeat(100, writeNotes)),
    repeat(400, () => load.endSession()),
    repeat(400, () => load.review()),
    repeat(200, () => load.recall()),
  ]);

  const violations = await findViolations(cluster, owner, acknowledged);
  const [planted] = acknowledged.notes.keys();
  await cluster.sql('delete from governance.memories where id = $1', [planted]);
  if (!(await findViolations(cluster, owner, acknowledged)).includes(`Lost memory ${planted}.`)) {
    violations.push('The checker missed a planted loss.');
  }

  const { notes, sessions, approved, rejected } = acknowledged;
  console.log(
    `${inflicted} faults; ${notes.size} notes, ${sessions.size} sessions, ${approved.size} approvals, ${rejected.size} rejections.`,
  );
  if (violations.length > 0) {
    const errors = cluster
      .log()
      .split('\n')
      .filter((line) => line.includes('"level":"error"'));
    console.error(
      [`${violations.length} violations:`, ...violations.slice(0, 20), ...errors.slice(0, 10)].join('\n'),
    );
    process.exitCode = 1;
  } else {
    console.log('Nothing was lost, doubled or wrongly recalled, and the checker caught a planted loss.');
  }
} finally {
  await cluster.dispose();
}
