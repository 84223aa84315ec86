import { NativeSelect } from '@mantine/core';
import { ListFilter } from 'lucide-react';
import { useMemo } from 'react';
import type { Candidate } from '#contracts';
import { useMe } from '../session/me.js';
import { optionsOf, TYPE_NAMES } from '../ui/words.js';

export function passes(filter: string, candidate: Candidate) {
  const [field, value] = filter.split(':');
  if (field === 'changes') return candidate.replaces.length > 0;
  if (field === 'known') return candidate.already_known.length > 0;
  if (field === 'flagged') return candidate.flags.length > 0;
  if (field === 'assistant') return candidate.assistant?.id === value;
  if (field === 'scope' || field === 'type') return candidate[field] === value;
  return true;
}

interface InboxFilterProps {
  candidates: Candidate[];
  value: string;
  onChange: (filter: string) => void;
}

export function InboxFilter({ candidates, value, onChange }: InboxFilterProps) {
  const { scopeName } = useMe();
  const options = useMemo(() => {
    const names: Record<string, Record<string, string>> = {};
    const offer = (group: string, filter: string, name: string) => ((names[group] ??= {})[filter] = name);
    for (const { assistant, scope, type } of candidates) {
      if (assistant) offer('Assistant', `assistant:${assistant.id}`, assistant.name);
      offer('Scope', `scope:${scope}`, scopeName(scope));
      offer('Type', `type:${type}`, TYPE_NAMES[type]);
    }
    return [
      ...optionsOf({ '': 'All proposals', changes: 'Changes', known: 'Already known', flagged: 'Flagged' }),
      ...Object.entries(names).map(([group, items]) => ({ group, items: optionsOf(items) })),
    ];
  }, [candidates, scopeName]);
  return (
    <NativeSelect
      aria-label="Show"
      size="xs"
      w={144}
      leftSection={<ListFilter />}
      data={options}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
