import { type Audience, supersedingWarnings } from '#client';
import type { Approval, Candidate, Memory, MemoryType, Sensitivity } from '#contracts';

export type OldMemory = Audience & Pick<Memory, 'id' | 'content' | 'occurred_at'>;

interface Choice {
  memory: OldMemory;
  supersede: boolean;
  /** The warnings that were on screen when the reviewer chose. Any other unticks it again. */
  seen: string[];
}

/** What the reviewer has changed about a proposal. It is kept while they look at others. */
export interface Draft {
  scope?: string;
  content?: string;
  type?: MemoryType;
  due_at?: string;
  sensitivity?: Sensitivity;
  choices?: Record<string, Choice>;
}

/** A memory that a proposal may supersede, and whether approving it now would. */
export interface Change {
  memory: OldMemory;
  warnings: string[];
  supersede: boolean;
}

interface Reviewer {
  canWrite: (scope: string) => boolean;
  scopeName: (scope: string) => string;
}

/** What the proposal replaces, ticked unless someone would lose it, and what the reviewer picked. */
export function changesOf(candidate: Candidate, draft: Draft, reviewer: Reviewer): Change[] {
  const { choices = {}, scope = candidate.scope, sensitivity = candidate.sensitivity } = draft;
  const replaced = candidate.replaces.map(({ memory_id, ...memory }) => ({ id: memory_id, ...memory }));
  const picked = Object.values(choices)
    .map(({ memory }) => memory)
    .filter(({ id }) => !replaced.some((memory) => memory.id === id));
  return [...replaced, ...picked].map((memory) => {
    const warnings = supersedingWarnings(memory, { ...candidate, scope, sensitivity }, reviewer.scopeName);
    const { supersede = true, seen = [] }: Partial<Choice> = choices[memory.id] ?? {};
    const isWarned = warnings.every((warning) => seen.includes(warning));
    return { memory, warnings, supersede: supersede && isWarned && reviewer.canWrite(memory.scope) };
  });
}

export const supersededIn = (changes: Change[]) =>
  changes.filter(({ supersede }) => supersede).map(({ memory }) => memory);

export function approvalOf({ id }: Candidate, { choices, ...edits }: Draft, ended: OldMemory[]): Approval {
  return { id, ...edits, supersedes: ended.length > 0 ? ended.map((memory) => memory.id) : undefined };
}

/** What approving some proposals will do. It is fixed when made, so nothing that arrives later is sent. */
export function planApprovals(
  candidates: Candidate[],
  draftOf: (candidate: Candidate) => Draft,
  reviewer: Reviewer,
) {
  const endings = new Map<string, { memory: OldMemory; successor: string }>();
  const warnedOf = new Set<string>();
  const approvals = candidates.map((candidate) => {
    const draft = draftOf(candidate);
    const changes = changesOf(candidate, draft, reviewer);
    // A memory ends once. A second proposal on it is left to conflict with the first.
    const ended = supersededIn(changes).filter(({ id }) => !endings.has(id));
    const successor = draft.content ?? candidate.content ?? '';
    for (const memory of ended) endings.set(memory.id, { memory, successor });
    for (const { memory, warnings } of changes) if (warnings.length > 0) warnedOf.add(memory.id);
    return approvalOf(candidate, draft, ended);
  });
  const spared = [...warnedOf].filter((id) => !endings.has(id)).length;
  return { candidates, approvals, endings: [...endings.values()], spared };
}

export type ApprovalPlan = ReturnType<typeof planApprovals>;
