import { useDebouncedState } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../api/api.js';
import { useMe } from '../session/me.js';
import { filterChoices, Picker } from '../ui/Picker.js';
import { capitalised } from '../ui/words.js';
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

  const known = typed.trim() ? [] : candidate.already_known;
  const memories = new Map([
    ...known.map(({ memory_id, content }) => [memory_id, content] as const),
    ...(found.data?.items ?? []).map(({ memory }) => [memory.id, memory.content] as const),
  ]);
  const chosen = new Set(triage.draftOf(candidate).supersedes?.map(({ id }) => id));
  return (
    <Picker
      title="Supersede a memory"
      placeholder="Find the memory that this replaces"
      choices={() =>
        [...memories].map(([id, content]) => ({
          value: id,
          label: content.slice(0, 200),
          hint: chosen.has(id) ? 'Chosen' : undefined,
        }))
      }
      nothing={
        found.error?.message ??
        (found.isFetching ? 'Searching…' : 'No memory of this scope matches. Try other words.')
      }
      onType={setTyped}
      onPick={(id) => triage.toggleSuperseded(candidate, { id, content: memories.get(id) ?? '' })}
      onClose={() => triage.setDoing(undefined)}
    />
  );
}
