// An event is the source that an `add` made or, with `infer: false`, its first memory or proposal.
import {
  ById,
  getCandidate,
  getMemory,
  getSource,
  listCandidates,
  listWhere,
  notFound,
  parseInput,
  type Candidate,
  type Memory,
  type Source,
} from '#contracts';
import { unlessMissing, type Ask, type Handler } from './exchange.js';
import { toResult, toWaiting } from './shapes.js';

const STATUSES = { queued: 'PENDING', extracting: 'RUNNING', done: 'SUCCEEDED', failed: 'FAILED' } as const;

interface Outcome extends Pick<Source, 'status' | 'error' | 'created_at'> {
  memories: Memory[];
  proposals: Candidate[];
}

async function ofSource(ask: Ask, id: string): Promise<Outcome> {
  const source = await ask(getSource, { id });
  if (source.status !== 'done') return { ...source, memories: [], proposals: [] };
  const [memories, proposals] = await Promise.all([
    ask(listWhere, {
      where: `$.source_id == "${id}"`,
      session_id: source.session_id ?? undefined,
      limit: 200,
    }),
    ask(listCandidates, { source_id: [id], limit: 200 }),
  ]);
  return { ...source, memories: memories.items, proposals: proposals.items };
}

async function ofMemory(ask: Ask, id: string): Promise<Outcome> {
  const memory = await ask(getMemory, { id });
  const memories = memory.is_current ? [memory] : [];
  return { status: 'done', error: null, created_at: memory.created_at, memories, proposals: [] };
}

async function ofProposal(ask: Ask, id: string): Promise<Outcome> {
  const proposal = await ask(getCandidate, { id });
  if (proposal.memory_id) return ofMemory(ask, proposal.memory_id);
  return {
    status: 'done',
    error: null,
    created_at: proposal.created_at,
    memories: [],
    proposals: [proposal],
  };
}

export const getEvent: Handler = async (ask, fields) => {
  const { id } = parseInput(ById, fields);
  for (const find of [ofSource, ofMemory, ofProposal]) {
    const outcome = await find(ask, id).catch(unlessMissing);
    if (!outcome) continue;
    return {
      id,
      event_type: 'ADD',
      status: STATUSES[outcome.status],
      // Vouch does not keep the messages.
      payload: {},
      results: outcome.memories.map((memory) => toResult(memory, memory.version > 1 ? 'UPDATE' : 'ADD')),
      pending_review: outcome.proposals.filter(({ status }) => status === 'pending_review').map(toWaiting),
      error: outcome.error,
      created_at: outcome.created_at,
    };
  }
  throw notFound('event');
};
