import type { AuditEntry, CallOutput, Candidate, Memory, search, Source, verifyAudit } from '#contracts';
import type { Cluster, Workspace } from '../support/index.js';
import type { Acknowledged } from './load.js';

const PATIENCE_MS = 600_000;
const SEARCHED = 25;

function countBy<Item>(items: Item[], keyOf: (item: Item) => string | null): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return counts;
}

/** Every way in which what Vouch holds differs from what it acknowledged. */
export async function findViolations(
  cluster: Cluster,
  owner: Workspace,
  acknowledged: Acknowledged,
): Promise<string[]> {
  const violations = [...acknowledged.wrongAnswers];
  const require = (holds: unknown, otherwise: string) => void (holds || violations.push(otherwise));
  require((await owner.idle(PATIENCE_MS)).failed === 0, 'There are dead letters.');

  const memories = new Map((await owner.all<Memory>('/memories')).map((memory) => [memory.id, memory]));
  const expected = new Set([...acknowledged.notes.keys(), ...acknowledged.approved.values()]);
  for (const id of expected) require(memories.has(id), `Lost memory ${id}.`);
  for (const [id, content] of acknowledged.notes)
    require((memories.get(id)?.content ?? content) === content, `Changed memory ${id}.`);

  const stored = await owner.all<AuditEntry>('/audit?action=memory.created&action=memory.approved');
  const logged = countBy(stored, ({ target_id }) => target_id);
  const vectors = await cluster.sql<{ memory_id: string }>(
    'select memory_id from embedding.published_vectors',
  );
  const embedded = new Set(vectors.map(({ memory_id }) => memory_id));
  for (const { id, version } of memories.values()) {
    require(expected.has(id) && version === 1, `Doubled or unapproved memory ${id}.`);
    require(logged.get(id) === 1, `Memory ${id} was logged ${logged.get(id) ?? 0} times.`);
    require(embedded.has(id), `Memory ${id} has no vector.`);
  }

  const sources = await owner.all<Source>('/sources');
  const candidates = await owner.all<Candidate>(
    '/memory-candidates?status=pending_review&status=approved&status=rejected',
  );
  const proposed = countBy(candidates, ({ source_id }) => source_id);
  require(sources.length ===
    acknowledged.sessions.size, `${sources.length} sources for ${acknowledged.sessions.size} sessions.`);
  for (const { id, status } of sources)
    require(status === 'done' && proposed.get(id) === 1, `Source ${id} did not give one proposal.`);
  for (const { id, status } of candidates) {
    require((status === 'rejected') ===
      acknowledged.rejected.has(id), `Proposal ${id} is wrongly ${status}.`);
  }

  // These words are not in the memory, so only the index can find it.
  for (const id of [...acknowledged.approved.values()].slice(-SEARCHED)) {
    const request = {
      query: 'relocating the launching ceremony venue',
      subject: memories.get(id)?.subject,
      rerank: false,
    };
    const { items, degraded } = await owner.ok.post<CallOutput<typeof search>>('/search', request);
    require(!degraded &&
      items.some(({ memory }) => memory.id === id), `Memory ${id} is not found by meaning.`);
  }
  require((await owner.ok.get<CallOutput<typeof verifyAudit>>('/audit/verify'))
    .valid, 'The audit chain is broken.');
  return violations;
}
