// Two replicas of each service under load and faults, then a check that nothing acknowledged was lost or doubled.
import { setTimeout as pause } from 'node:timers/promises';
import { readFlags } from '../support/index.js';
import { catchesPlantedLoss, findViolations, reportViolations } from '../traffic/checker.js';
import { Random } from '../traffic/random.js';
import { Traffic } from '../traffic/traffic.js';
import { faultsOf, type Fault } from './faults.js';
import { startStallingLlm } from './llm.js';
import { startReplicated } from './replicated.js';
import { startFlakyWebhook } from './webhook.js';

const NOTES_AT_ONCE = 10;

const wanted = readFlags({ faults: 200, writes: 20_000, seed: 1, 'nats-nodes': 3 });
const llm = await startStallingLlm();
const webhook = await startFlakyWebhook();
const cluster = await startReplicated(wanted['nats-nodes'], { ...llm.env, ...webhook.env });

try {
  const traffic = await Traffic.on(cluster, String(wanted.seed), {
    timeoutMs: 3000,
    beforeRetry: () => pause(200, true),
  });
  const { acknowledged } = traffic;
  await webhook.addTo(traffic.owner);

  let inflicted = 0;
  const isDone = () => inflicted >= wanted.faults && acknowledged.writes >= wanted.writes;
  const repeat = async (pauseMs: number, step: () => Promise<void>) => {
    while (!isDone()) await step().then(() => pause(pauseMs));
  };
  // Writes and faults keep pace with each other, so that the one always meets the other.
  const faultsDue = () => (wanted.faults * acknowledged.writes) / wanted.writes;
  const writeNotes = async (quick: boolean) => {
    if (faultsDue() < inflicted + 1) await traffic.writeNotes(NOTES_AT_ONCE, quick);
  };
  const random = new Random(`faults ${wanted.seed}`);
  const queue: Fault[] = [];
  const inflictNext = async () => {
    if (inflicted > faultsDue() + 1) return;
    if (queue.length === 0) queue.push(...random.shuffled(faultsOf(cluster, llm, random)));
    const [name, inflict] = queue.shift() ?? [];
    const progress = `${++inflicted}/${wanted.faults} faults, ${acknowledged.writes}/${wanted.writes} writes`;
    console.log(`${Math.round(process.uptime())} s, ${progress}: ${name}`);
    await inflict?.();
  };
  await Promise.all([
    repeat(300, inflictNext),
    ...[true, true, false].map((quick) => repeat(100, () => writeNotes(quick))),
    repeat(400, () => traffic.endSession()),
    repeat(400, () => traffic.review(10)),
    repeat(400, () => traffic.supersede()),
    repeat(200, () => traffic.recall()),
  ]);

  console.log(`${Math.round(process.uptime())} s: waiting for Vouch to be idle`);
  const violations = await findViolations(cluster, traffic);
  violations.push(...(await webhook.findViolations(traffic.owner)));
  if (await catchesPlantedLoss(cluster, traffic)) console.log('The checker caught a planted loss.');
  else violations.push('The checker missed a planted loss.');
  reportViolations(cluster, traffic, violations);
} finally {
  await cluster.dispose();
  llm.close();
  webhook.close();
}
