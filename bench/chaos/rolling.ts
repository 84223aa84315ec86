// Replaces every replica in turn with SIGTERM under load, as an upgrade does. No caller may notice.
// With --from, the replicas start as that commit and come back as this checkout.
import { setTimeout as pause } from 'node:timers/promises';
import { vouchBin } from '../../cli/src/package.js';
import { eventually, runVouch, type VouchProcess } from '../../testing/index.js';
import { obtainEarlier } from '../speed/earlier.js';
import { readFlags } from '../support/index.js';
import { findViolations, reportViolations } from '../traffic/checker.js';
import { isDegraded } from '../traffic/sender.js';
import { Traffic } from '../traffic/traffic.js';
import { startReplicated } from './replicated.js';

const OLD_ON_NEW_SCHEMA_MS = 5000;
const MODEL_DOWNLOAD_MS = 600_000;
// Any one replica answers for its service, so this many answers in a row speak for all.
const STATUSES_IN_A_ROW = 20;

const { 'nats-nodes': natsNodes, from } = readFlags({ 'nats-nodes': 3, from: '' });
const earlier = from ? await obtainEarlier(from) : undefined;
const cluster = await startReplicated(natsNodes, {}, earlier?.bin);

try {
  const noticed: string[] = [];
  let replacing: string | undefined = 'nothing';
  const traffic = await Traffic.on(cluster, '1', {
    timeoutMs: 15_000,
    beforeRetry: () => pause(200, true),
    onAnswer(answer) {
      if (answer && answer.status < 300 && !isDegraded(answer)) return;
      noticed.push(`While ${replacing} was replaced: ${JSON.stringify(answer?.body ?? 'no answer')}`);
    },
  });
  const repeat = async (step: () => Promise<void>) => {
    while (replacing) await step().then(() => pause(100));
  };
  const replace = async (name: string, replica: VouchProcess) => {
    console.log(`Replacing a replica of ${name}`);
    const code = await replica.stop('SIGTERM');
    if (code !== 0) noticed.push(`A replica of ${name} ended with ${code}.`);
    replica.bin = vouchBin;
    await replica.start();
  };
  const replaceAll = async () => {
    const { gateways } = traffic.sender;
    if (earlier) {
      replacing = 'the schema';
      const { code, stderr } = await runVouch(['migrate'], cluster.service('governance').env);
      if (code !== 0) throw new Error(stderr);
      await pause(OLD_ON_NEW_SCHEMA_MS);
    }
    for (const [name, replicas] of cluster.replicas) {
      for (const replica of replicas.length > 1 ? replicas : []) {
        replacing = name;
        if (name === 'gateway') {
          // A load balancer stops sending to a gateway a moment before it is signalled.
          gateways.splice(gateways.indexOf(replica.url), 1);
          await pause(1000);
        }
        await replace(name, replica);
        if (name === 'gateway') gateways.push(replica.url);
      }
    }
  };
  // Recall says that it is degraded until the models are fetched and the first vector is indexed.
  await eventually(async () => {
    for (let asked = 0; asked < STATUSES_IN_A_ROW; asked++) {
      const { services } = await traffic.owner.idle();
      if (services.embedding !== 'up') throw new Error('A replica of embedding lacks a model.');
    }
    return true;
  }, MODEL_DOWNLOAD_MS);
  await traffic.writeNotes(1, true);
  await traffic.owner.idle();
  await Promise.all([
    replaceAll().finally(() => (replacing = undefined)),
    repeat(() => traffic.writeNotes(1, false)),
    repeat(() => traffic.endSession()),
    repeat(() => traffic.review(10)),
    repeat(() => traffic.recall()),
    repeat(() => traffic.recall()),
  ]);
  const violations = await findViolations(cluster, traffic);
  if (earlier) {
    // A service with one replica is absent while it is replaced, so those go last, without load.
    for (const [name, [only, ...others]] of cluster.replicas) {
      if (only && others.length === 0) await replace(name, only);
    }
    violations.push(...(await findViolations(cluster, traffic)));
  }
  reportViolations(cluster, traffic, [...noticed, ...violations]);
} finally {
  await cluster.dispose();
}
