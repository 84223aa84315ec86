import type { AuditEntry, CallOutput, Candidate, Memory, search, Source, verifyAudit } from '#contracts';
import { eventually, qdrantOf, type Cluster } from '../../testing/index.js';
import type { Traffic } from './traffic.js';

const PATIENCE_MS = 600_000;
const SEARCHED = 100;

type Violations = AsyncGenerator<string>;

function countBy<Item>(items: Item[], keyOf: (item: Item) => string | null): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return counts;
}

async function* ofMemories({ owner, acknowledged }: Traffic, memories: Map<string, Memory>): Violations {
  const expected = new Set([...acknowledged.notes.keys(), ...acknowledged.approved.values()]);
  for (const id of expected) if (!memories.has(id)) yield `Lost memory ${id}.`;

  const entries = await owner.all<AuditEntry>('/audit?action=memory.created&action=memory.approved');
  const logged = countBy(entries, ({ target_id }) => target_id);
  const endings = await owner.all<AuditEntry>('/audit?action=memory.hidden');
  const ended = countBy(endings, ({ target_id }) => target_id);
  for (const { id, version, content, is_current, superseded_by } of memories.values()) {
    const successor = acknowledged.superseded.get(id) ?? null;
    const changes = successor ? 1 : 0;
    if (!expected.has(id) || version !== 1 + changes) yield `Doubled or unapproved memory ${id}.`;
    if (is_current === Boolean(successor) || (superseded_by ?? null) !== successor)
      yield `Memory ${id} is not superseded as was acknowledged.`;
    if ((ended.get(id) ?? 0) !== changes) yield `The end of memory ${id} is wrongly logged.`;
    if ((acknowledged.notes.get(id) ?? content) !== content) yield `Changed memory ${id}.`;
    if (logged.get(id) !== 1) yield `Memory ${id} was logged ${logged.get(id) ?? 0} times.`;
  }
}

async function* ofProposals({ owner, acknowledged }: Traffic): Violations {
  const sources = await owner.all<Source>('/sources');
  const candidates = await owner.all<Candidate>(
    '/memory-candidates?status=pending_review&status=approved&status=rejected',
  );
  const proposed = countBy(candidates, ({ source_id }) => source_id);
  if (sources.length !== acknowledged.sessions.size) {
    yield `${sources.length} sources for ${acknowledged.sessions.size} sessions.`;
  }
  for (const { id, status } of sources) {
    if (status !== 'done' || proposed.get(id) !== 1) yield `Source ${id} did not give one proposal.`;
  }
  for (const { id, status } of candidates) {
    if ((status === 'rejected') !== acknowledged.rejected.has(id))
      yield `Proposal ${id} is wrongly ${status}.`;
  }
}

async function* ofIndex(cluster: Cluster, traffic: Traffic, memories: Map<string, Memory>): Violations {
  const vectors = await cluster.sql<{ memory_id: string }>(
    'select memory_id from embedding.published_vectors',
  );
  const embedded = new Set(vectors.map(({ memory_id }) => memory_id));
  const current = [...memories.keys()].filter((id) => memories.get(id)?.is_current);
  for (const id of current) if (!embedded.has(id)) yield `Memory ${id} has no vector.`;

  const points = await qdrantOf(cluster)?.pointIds();
  for (const id of current) if (points && !points.has(id)) yield `Memory ${id} is not in Qdrant.`;

  const approved = [...traffic.acknowledged.approved.values()];
  for (const id of approved.filter((_, at) => at % Math.ceil(approved.length / SEARCHED) === 0)) {
    // These words are not in the memory, so only the index can find it.
    const query = 'relocating the launching ceremony venue';
    const request = { query, subject: memories.get(id)?.subject, rerank: false };
    // Status asks one search replica, and the other may still be checking its index.
    const { items } = await eventually(async () => {
      const answer = await traffic.owner.ok.post<CallOutput<typeof search>>('/search', request);
      return answer.degraded ? Promise.reject(new Error('Search stays degraded.')) : answer;
    });
    if (!items.some(({ memory }) => memory.id === id)) yield `Memory ${id} is not found by meaning.`;
  }
}

async function memoriesOf({ owner }: Traffic): Promise<Map<string, Memory>> {
  const lists = await Promise.all([true, false].map((is) => owner.all<Memory>(`/memories?is_current=${is}`)));
  return new Map(lists.flat().map((memory) => [memory.id, memory]));
}

/** Waits until Vouch is idle, and gives every way in which what it holds differs from what it acknowledged. */
export async function findViolations(cluster: Cluster, traffic: Traffic): Promise<string[]> {
  const { owner, sender } = traffic;
  const violations = [...sender.wrongAnswers];
  if ((await owner.idle(PATIENCE_MS)).failed > 0) violations.push('There are dead letters.');
  const memories = await memoriesOf(traffic);
  for (const part of [
    ofMemories(traffic, memories),
    ofProposals(traffic),
    ofIndex(cluster, traffic, memories),
  ]) {
    for await (const violation of part) violations.push(violation);
  }
  const { valid } = await owner.ok.get<CallOutput<typeof verifyAudit>>('/audit/verify');
  return valid ? violations : [...violations, 'The audit chain is broken.'];
}

/** Deletes an acknowledged note behind Vouch's back, to show that the check can fail. */
export async function catchesPlantedLoss(cluster: Cluster, traffic: Traffic): Promise<boolean> {
  const [planted] = traffic.acknowledged.notes.keys();
  await cluster.sql('delete from governance.memories where id = $1', [planted]);
  for await (const violation of ofMemories(traffic, await memoriesOf(traffic))) {
    if (violation === `Lost memory ${planted}.`) return true;
  }
  return false;
}

/** Prints the outcome, and fails the run if there is a violation. */
export function reportViolations(cluster: Cluster, { acknowledged }: Traffic, violations: string[]): void {
  const { writes, notes, sessions, approved, rejected, superseded } = acknowledged;
  console.log(
    `${writes} acknowledged writes: ${notes.size} notes (${superseded.size} superseding), ${sessions.size} sessions, ${approved.size} approvals, ${rejected.size} rejections.`,
  );
  if (violations.length === 0) return console.log('Nothing was lost, doubled or wrongly recalled.');
  const errors = cluster.log().match(/^.*"level":"error".*$/gm) ?? [];
  console.error(
    [`${violations.length} violations:`, ...violations.slice(0, 20), ...errors.slice(0, 10)].join('\n'),
  );
  process.exitCode = 1;
}
