import { useSearchParams } from 'wouter';
import type { EventName } from '#contracts';

export const TOPICS: Record<string, EventName[]> = {
  Reviews: ['memory.proposed', 'memory.approved', 'candidate.approved', 'memory.rejected'],
  'Changes to memory': [
    'memory.approved',
    'memory.created',
    'memory.imported',
    'memory.merged',
    'memory.edited',
    'memory.reverted',
    'memory.restored',
    'memory.hidden',
    'memory.superseded',
    'memory.reopened',
    'memory.completed',
    'memory.cleared',
    'conflict.resolved',
  ],
  Guardrails: ['guardrail.refused', 'guardrail.flagged'],
  'Sign-ins': ['person.signed_in', 'person.sign_in_failed', 'person.signed_out'],
  'People, scopes and keys': [
    'person.added',
    'person.updated',
    'person.removed',
    'scope.created',
    'scope.renamed',
    'grant.set',
    'grant.removed',
    'key.issued',
    'key.revoked',
  ],
  Webhooks: ['webhook.added', 'webhook.tested', 'webhook.removed'],
  'Erasures and exports': ['memory.erased', 'subject.erased', 'origin.retracted', 'workspace.exported'],
};

/** What Vouch does by itself, in the wake of what somebody did. */
const BOOKKEEPING: EventName[] = [
  'memory.embedded',
  'memory.indexed',
  'memory.cooled',
  'memory.warmed',
  'source.extracted',
  'source.filed',
];

export type Filters = Partial<Record<'what' | 'who' | 'from' | 'to' | 'memory' | 'bookkeeping', string>>;

/** They live in the address, so that Back, a reload and a link keep them. */
export function useFilters() {
  const [parameters, setParameters] = useSearchParams();
  function set(name: keyof Filters, value: string) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true });
  }
  return [Object.fromEntries(parameters) as Filters, set] as const;
}

/** A memory's address will do for its id. */
export const idIn = (text = '') => /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.exec(text)?.[0];

/** Days are the reader's own, as the entries' times are. */
function startOf(day: string | undefined, daysLater = 0) {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return start.getFullYear() > 1 && start.getFullYear() < 9999 ? start.toISOString() : undefined;
}

export function requestFor({ what = '', who, from, to, memory, bookkeeping }: Filters) {
  const memoryId = idIn(memory);
  return {
    action: Object.hasOwn(TOPICS, what) ? TOPICS[what] : undefined,
    except_action: bookkeeping ? undefined : BOOKKEEPING,
    actor_id: who ? [who] : undefined,
    target_id: memoryId ? [memoryId] : undefined,
    since: startOf(from),
    until: startOf(to, 1),
  };
}
