import { setTimeout as pause } from 'node:timers/promises';
import { heading, report } from '../speed/report.js';
import type { Cluster } from '../../testing/index.js';
import { percentile, showProgress, timed } from '../support/index.js';
import type { Traffic } from '../traffic/traffic.js';
import { mixOf, type Actions } from './actions.js';
import { describe, offer, type Outcome } from './offer.js';
import { cpuMsByPart, mapParts, megabytesByPart, printParts, sumOf, type ByPart } from './parts.js';

export interface Bench {
  cluster: Cluster;
  traffic: Traffic;
  actions: Actions;
}

const COSTED = { count: 300, atOnce: 4, idleMs: 10_000 };
const WANTED_RATE = 30;
const RAMP = { from: 12, factor: 1.2, most: 2000, seconds: 20 };
const SAMPLE_MS = 5000;

const holds = ({ refused, unanswered, degraded, p95, drainMs }: Outcome): boolean =>
  refused + unanswered + degraded === 0 && p95 < 1000 && drainMs < 5000;

/** With the work that follows in the background, and less what each part uses when idle. */
export async function measureCosts({ cluster, traffic, actions }: Bench): Promise<void> {
  heading('CPU milliseconds for one action');
  const cpuDuring = async (work: () => Promise<unknown>) => {
    const before = cpuMsByPart(cluster);
    const [ms] = await timed(work);
    return { ms, used: mapParts(cpuMsByPart(cluster), (after, name) => after - (before[name] ?? 0)) };
  };
  const idle = await cpuDuring(() => pause(COSTED.idleMs));
  const columns: Record<string, ByPart> = {};
  for (const [name, action] of Object.entries(actions)) {
    const inTurn = async () => {
      for (let done = 0; done < COSTED.count / COSTED.atOnce; done++) await action();
    };
    const { ms, used } = await cpuDuring(async () => {
      await Promise.all(Array.from({ length: COSTED.atOnce }, inTurn));
      await traffic.owner.idle();
    });
    columns[name] = mapParts(
      used,
      (cpu, part) => (cpu - ((idle.used[part] ?? 0) * ms) / idle.ms) / COSTED.count,
    );
  }
  printParts(columns, 1);
}

export async function findHighestRate({ traffic, actions }: Bench): Promise<number> {
  heading('The highest rate with no refusal, p95 under a second, and no backlog');
  let highest = 0;
  for (let rate = RAMP.from; rate < RAMP.most; rate = Math.round(rate * RAMP.factor)) {
    const outcome = await offer(traffic, mixOf(actions), rate, RAMP.seconds);
    console.log(`  ${rate} a second: ${describe(outcome)}`);
    if (!holds(outcome)) break;
    highest = rate;
  }
  if (highest === 0) throw new Error(`Not even ${RAMP.from} actions a second hold on this machine.`);
  report({ label: 'Actions a second', value: highest, atLeast: WANTED_RATE });
  return highest;
}

export async function overload({ traffic, actions }: Bench, rate: number, seconds: number): Promise<void> {
  heading(`${rate} a second for ${seconds} s`);
  const outcome = await offer(traffic, mixOf(actions), rate, seconds);
  console.log(`  ${describe(outcome)}`);
  report({ label: 'Degraded answers', value: outcome.degraded, atMost: 0 });
  report({ label: 'p95 of answers, ms', value: outcome.p95, atMost: 1000 });
  if (outcome.refused > 0) report({ label: 'p95 of refusals, ms', value: outcome.refusalP95, atMost: 1000 });
  report({ label: 'Requests with neither an answer nor a refusal', value: outcome.unanswered, atMost: 0 });
}

/** Memory is the median of each sixth of the time. The first sixth is a warm-up. */
export async function holdSteady({ cluster, traffic, actions }: Bench, rate: number, minutes: number) {
  heading(`${rate} a second for ${minutes} minutes, and memory in MB`);
  const samples: ByPart[] = [];
  const sampling = setInterval(() => {
    showProgress(
      'Steady load',
      samples.push(megabytesByPart(cluster)),
      Math.ceil((minutes * 60_000) / SAMPLE_MS),
    );
  }, SAMPLE_MS);
  const outcome = await offer(traffic, mixOf(actions), rate, minutes * 60).finally(() =>
    clearInterval(sampling),
  );
  const sixths = [1, 2, 3, 4, 5, 6].map((nth) => {
    const some = samples.slice(((nth - 1) * samples.length) / 6, (nth * samples.length) / 6);
    return mapParts(some[0] ?? {}, (_, name) =>
      percentile(
        some.map((sample) => sample[name] ?? 0),
        0.5,
      ),
    );
  });
  console.log(`  ${describe(outcome)}`);
  printParts(Object.fromEntries(sixths.map((parts, at) => [`to ${((at + 1) * minutes) / 6} min`, parts])), 0);
  const [, second = NaN, , , , last = NaN] = sixths.map((parts) => sumOf(Object.values(parts)));
  report({ label: 'Memory in the last sixth, times that in the second', value: last / second, atMost: 1.1 });
  report({ label: 'Requests refused or unanswered', value: outcome.refused + outcome.unanswered, atMost: 0 });
}
