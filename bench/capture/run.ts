// How long a transcript takes to reach the inbox, and an oversized file to be refused. No LLM.
import { cpus, loadavg } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import type { Source } from '#contracts';
import { type Client, startVouch } from '../../testing/index.js';
import { percentile, timed } from '../support/index.js';
import { transcriptOf } from './meeting.js';

const RUNS = 5;
const LIMIT = 150_000;
const OVERSIZED = [200_000, 2_000_000, 12_000_000, 25_000_000];

async function median(measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return percentile(times, 0.5);
}

async function timeToInbox(client: Client, content: string): Promise<number> {
  const start = performance.now();
  let [source] = (await client.ok.post<{ items: Source[] }>('/sources', { kind: 'transcript', content }))
    .items;
  while (source?.status !== 'done') {
    if (!source || source.status === 'failed') throw new Error(`The source failed: ${source?.error}`);
    await pause(20);
    source = await client.ok.get<Source>(`/sources/${source.id}`);
  }
  const elapsed = performance.now() - start;
  if (source.proposed === 0) throw new Error('The transcript gave no proposals.');
  await client.idle();
  return elapsed;
}

async function timeToRefuse(client: Client, body: Uint8Array): Promise<number> {
  const [ms, { status }] = await timed(() => client.post('/sources', body));
  if (status !== 413) throw new Error(`An oversized transcript was answered with ${status}.`);
  return ms;
}

function report(what: string, value: number, unit: string, most?: number): void {
  const verdict = most === undefined ? '' : `  (at most ${most}: ${value <= most ? 'met' : 'MISSED'})`;
  console.log(`${what.padEnd(52)}${value.toFixed(1).padStart(9)} ${unit}${verdict}`);
}

const [tenth, whole] = [transcriptOf(LIMIT / 10), transcriptOf(LIMIT)];
console.log(
  `${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}; medians of ${RUNS} runs`,
);
const vouch = await startVouch();
try {
  // A fresh workspace each time, or nothing in the transcript would be new.
  const toInbox = async (content: string) => timeToInbox(await vouch.newWorkspace(), content);
  report('150,000 characters to the inbox, first after start', await toInbox(whole), 'ms', 10_000);
  const [short, long] = [await median(() => toInbox(tenth)), await median(() => toInbox(whole))];
  report('15,000 characters to the inbox', short, 'ms');
  report('150,000 characters to the inbox', long, 'ms', 10_000);
  report('Cost of ten times the text', long / short, 'times', 12);

  const owner = await vouch.newWorkspace();
  for (const characters of OVERSIZED) {
    const body = Buffer.from(JSON.stringify({ kind: 'transcript', content: transcriptOf(characters) }));
    const what = `Refusing ${(body.length / 1e6).toFixed(1)} MB, upload included`;
    report(what, await median(() => timeToRefuse(owner, body)), 'ms', 100);
  }
} finally {
  await vouch.dispose();
}
