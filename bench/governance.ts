// How the cost of a page and the memory of an export grow with a workspace. No model takes part, so none runs.
import { type Client, startCluster } from '../testing/index.js';
import { medianMs, withPeakMemory } from './support/index.js';

const SIZES = [
  { memories: 10_000, proposals: 1000 },
  { memories: 100_000, proposals: 10_000 },
];
const BATCH = 100;
const RUNS = 101;
const SCOPES = ['general', 'acme', 'globex'];

const cluster = await startCluster({
  services: ['governance', 'guardrails', 'audit', 'gateway'],
  env: { VOUCH_MAX_WAITING_PER_KEY: '10000' },
});

async function fill(client: Client, kind: string, from: number, to: number): Promise<void> {
  for (let first = from; first < to; first += BATCH) {
    const items = Array.from({ length: BATCH }, (_, offset) => ({
      content: `The ${kind} about shipment ${first + offset} went to depot ${(first + offset) % 977}`,
      scope: SCOPES[offset % SCOPES.length],
      quick: true,
    }));
    await client.ok.post('/memories/batch', { items });
  }
}

async function exportedLines({ url, token }: Client): Promise<number> {
  const { body } = await fetch(`${url}/api/v1/export`, { headers: { authorization: `Bearer ${token}` } });
  let lines = 0;
  for await (const chunk of body ?? []) lines += (chunk as Uint8Array).filter((byte) => byte === 0x0a).length;
  return lines;
}

try {
  const owner = await cluster.newWorkspace();
  const va = await owner.addPerson('va');
  for (const scope of SCOPES.slice(1)) await owner.addScope(scope);
  await owner.grant('acme', va);
  const key = await owner.issueKey();

  const rows: Record<string, number>[] = [];
  let filled = { memories: 0, proposals: 0 };
  for (const size of SIZES) {
    await fill(owner, 'note', filled.memories, size.memories);
    await fill(key, 'proposal', filled.proposals, size.proposals);
    filled = size;
    await cluster.sql('vacuum analyze');
    const processes = [cluster.service('governance'), cluster.service('gateway')];
    const { result, peakMb } = await withPeakMemory(processes, () => exportedLines(owner));
    if (result !== size.memories) throw new Error(`The export has ${result} lines.`);
    const page = (client: Client, path: string) => medianMs(() => client.ok.get(path), RUNS);
    rows.push({
      ...size,
      'inbox ms': await page(owner, '/memory-candidates'),
      "a VA's inbox ms": await page(va, '/memory-candidates'),
      'listing ms': await page(owner, '/memories'),
      "a VA's listing of one scope ms": await page(va, '/memories?scope=acme'),
      'export peak MB': peakMb,
    });
  }
  const [small = {}, large = {}] = rows;
  const compare = (name: string, before: number, after = NaN) => [
    name,
    { small: before, large: after, ratio: Number((after / before).toFixed(2)) },
  ];
  console.table(
    Object.fromEntries(Object.entries(small).map(([name, before]) => compare(name, before, large[name]))),
  );
} finally {
  await cluster.dispose();
}
