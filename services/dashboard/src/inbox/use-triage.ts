import { useMediaQuery } from '@mantine/hooks';
import { useMemo, useState } from 'react';
import { useLocation, useParams } from 'wouter';
import type { Approval, Candidate, MemoryType } from '#contracts';
import { useMe } from '../session/me.js';
import { reviews } from './inbox-state.js';
import { groupBySession, nextAfter } from './sessions.js';

/** What the reviewer has changed about a proposal. It is kept while they look at others. */
export interface Draft {
  scope?: string;
  content?: string;
  type?: MemoryType;
  supersedes?: { id: string; content: string }[];
}

export const approvalOf = ({ id }: Candidate, { supersedes, ...changes }: Draft): Approval => ({
  id,
  ...changes,
  supersedes: supersedes?.map((memory) => memory.id),
});

export type Triage = ReturnType<typeof useTriage>;

/** The cursor, the selection and the drafts, and the decisions that act on them. */
export function useTriage(candidates: Candidate[]) {
  const me = useMe();
  const onePane = useMediaQuery('(width < 62em)', undefined, { getInitialValueInEffect: false });
  const linkedId = useParams<{ id?: string }>().id;
  const [, navigate] = useLocation();
  const groups = useMemo(() => groupBySession(candidates), [candidates]);
  const order = useMemo(() => groups.flatMap((group) => group.candidates), [groups]);

  // The cursor is pinned to a proposal, so that nothing arriving or leaving slips another under a key press.
  const [cursor, setCursor] = useState<{ id: string; index: number }>();
  if (!cursor && order[0]) setCursor({ id: order[0].id, index: 0 });
  const currentId = linkedId ?? cursor?.id;
  const index = order.findIndex(({ id }) => id === currentId);
  const current = order[index];

  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const selected = useMemo(() => order.filter(({ id }) => ticked.has(id)), [order, ticked]);
  const targets = selected.length > 0 ? selected : current ? [current] : [];
  const [drafts, setDrafts] = useState<Record<string, Draft>>({});
  const [doing, setDoing] = useState<'edit' | 'scope' | 'supersede'>();

  const draftOf = ({ id }: Candidate) => drafts[id] ?? {};
  const scopeOf = (candidate: Candidate) => draftOf(candidate).scope ?? candidate.scope;

  function goTo(next: Candidate | undefined) {
    setCursor(next && { id: next.id, index: order.indexOf(next) });
    setDoing(undefined);
    if (linkedId) navigate(onePane && next ? `/inbox/${next.id}` : '/inbox', { replace: true });
  }

  function select(some: Candidate[], on = !some.every(({ id }) => ticked.has(id))) {
    const next = new Set(ticked);
    for (const { id } of some) next[on ? 'add' : 'delete'](id);
    setTicked(next);
  }

  function moveOnFrom(decided: Candidate[]) {
    goTo(nextAfter(order, Math.max(index, 0), new Set(decided.map(({ id }) => id))));
    setTicked(new Set());
  }

  function change(some: Candidate[], changes: Draft) {
    setDrafts((all) => ({
      ...all,
      ...Object.fromEntries(some.map(({ id }) => [id, { ...all[id], ...changes }])),
    }));
  }

  return {
    onePane,
    linkedId,
    groups,
    order,
    currentId,
    current,
    ticked,
    selected,
    targets,
    doing,
    setDoing,
    draftOf,
    scopeOf,
    goTo,
    select,
    change,
    moveOnFrom,

    open(candidate: Candidate) {
      goTo(candidate);
      if (onePane) navigate(`/inbox/${candidate.id}`);
    },

    move(step: 1 | -1, selecting = false) {
      const wanted = current ? index + step : (cursor?.index ?? 0);
      const next = order[Math.min(Math.max(wanted, 0), order.length - 1)];
      if (selecting && current && next) select([current, next], true);
      goTo(next);
    },

    toggleSuperseded(candidate: Candidate, memory: { id: string; content: string }) {
      const before = draftOf(candidate).supersedes ?? [];
      const others = before.filter(({ id }) => id !== memory.id);
      change([candidate], { supersedes: others.length < before.length ? others : [...before, memory] });
    },

    approve() {
      if (targets.length === 0 || me.writable.length === 0) return;
      if (targets.some((target) => target.action === 'add' && !me.canWrite(scopeOf(target))))
        return setDoing('scope');
      reviews.approve(targets.map((target) => approvalOf(target, draftOf(target))));
      moveOnFrom(targets);
    },

    reject() {
      if (targets.length === 0) return;
      reviews.reject(targets.map(({ id }) => id));
      moveOnFrom(targets);
    },
  };
}
