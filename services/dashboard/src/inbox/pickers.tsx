import { useDebouncedState } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../api/api.js';
import { useMe } from '../session/me.js';
import { filterChoices, Picker } from '../ui/Picker.js';
import { capitalised } from '../ui/words.js';
import { supersededIn } from './changes.js';
import { useKnownMemories } from './inbox-state.js';
import type { ProposalProps } from './Proposal.js';
import type { Triage } from './use-triage.js';

export function ScopePicker({ triage }: { triage: Triage }) {
  const choices = useMe().writable.map(({ slug, name, kind }) => ({
    value: slug,
    label: name,
    hint: capitalised(kind),
  }));
  const additions = triage.targets.filter(({ action }) => action === 'add');
  return (
    <Picker
      title="File in"
      placeholder="Find a scope"
      choices={(typed) => filterChoices(choices, typed)}
      onPick={(scope) => triage.change(additions, { scope })}
      onClose={() => triage.setDoing(undefined)}
    />
  );
}

export function SupersedePicker({ triage, candidate }: ProposalProps) {
  const me = useMe();
  const [typed, setTyped] = useDebouncedState('', 200);
  const wanted = {
    query: typed.trim() || candidate.content || undefined,
    scopes: [...new Set([triage.scopeOf(candidate), candidate.scope])].filter(me.canWrite),
    subject: candidate.subject ?? undefined,
    limit: 6,
  };
  const found = useQuery({
    queryKey: ['search', wanted],
    queryFn: () => api.search(wanted),
    placeholderData: keepPreviousData,
  });

  const changes = triage.changesOf(candidate);
  const suggested = [...changes.map(({ memory }) => memory), ...useKnownMemories(candidate)];
  const memories = new Map(
    [...(typed.trim() ? [] : suggested), ...(found.data?.items ?? []).map(({ memory }) => memory)]
      .filter(({ scope }) => me.canWrite(scope))
      .map((memory) => [memory.id, memory]),
  );
  const chosen = new Set(supersededIn(changes).map(({ id }) => id));
  function pick(id: string) {
    const memory = memories.get(id);
    if (memory) triage.toggleSuperseded(candidate, memory);
  }
  return (
    <Picker
      title="Supersede a memory"
      placeholder="Find the memory that this replaces"
      choices={() =>
        [...memories.values()].map(({ id, content, scope }) => ({
          value: id,
          label: content.slice(0, 200),
          hint: chosen.has(id) ? 'Chosen' : me.scopeName(scope),
        }))
      }
      nothing={
        found.error?.message ??
        (found.isFetching ? 'Searching…' : 'No memory of this scope matches. Try other words.')
      }
      onType={setTyped}
      onPick={pick}
      onClose={() => triage.setDoing(undefined)}
    />
  );
}
