import { useMediaQuery } from '@mantine/hooks';
import { useMemo, useState } from 'react';
import { useLocation, useParams } from 'wouter';
import type { Candidate } from '#contracts';
import { useMe } from '../session/me.js';
import { type ApprovalPlan, changesOf, type Draft, type OldMemory, planApprovals } from './changes.js';
import { reviews, useDrafts } from './inbox-state.js';
import { groupBySession, nextAfter } from './sessions.js';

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
  const [drafts, setDrafts] = useDrafts();
  const [doing, setDoing] = useState<'edit' | 'scope' | 'supersede'>();
  // A colleague has decided the proposal that was being worked on.
  if (doing && targets.length === 0) setDoing(undefined);
  const [plan, setPlan] = useState<ApprovalPlan>();

  const draftOf = ({ id }: Candidate) => drafts[id] ?? {};
  const scopeOf = (candidate: Candidate) => draftOf(candidate).scope ?? candidate.scope;
  const changesIn = (candidate: Candidate) => changesOf(candidate, draftOf(candidate), me);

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

  function carryOut({ approvals, candidates }: ApprovalPlan) {
    reviews.approve(approvals);
    moveOnFrom(candidates);
    setPlan(undefined);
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
    changesOf: changesIn,
    dueOf: (candidate: Candidate) => draftOf(candidate).due_at ?? candidate.due_at,
    plan,
    carryOut,
    dropPlan: () => setPlan(undefined),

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

    /** The scope to offer, so that the readers of a memory that it replaces get the new one. */
    oldScopeOf: (candidate: Candidate) =>
      changesIn(candidate)
        .map(({ memory }) => memory.scope)
        .find((scope) => scope !== scopeOf(candidate) && me.canWrite(scope)),

    toggleSuperseded(candidate: Candidate, memory: OldMemory) {
      const shown = changesIn(candidate).find((one) => one.memory.id === memory.id);
      const choice = { memory, supersede: !shown?.supersede, seen: shown?.warnings ?? [] };
      change([candidate], { choices: { ...draftOf(candidate).choices, [memory.id]: choice } });
    },

    approve() {
      if (targets.length === 0 || me.writable.length === 0) return;
      if (targets.some((target) => target.action === 'add' && !me.canWrite(scopeOf(target))))
        return setDoing('scope');
      const planned = planApprovals(targets, draftOf, me);
      const isOnScreen = selected.length === 0 && (!onePane || linkedId);
      if (!isOnScreen && planned.endings.length + planned.spared > 0) setPlan(planned);
      else carryOut(planned);
    },

    reject() {
      if (targets.length === 0) return;
      reviews.reject(targets.map(({ id }) => id));
      moveOnFrom(targets);
    },
  };
}
