import { NativeSelect } from '@mantine/core';
import { ListFilter } from 'lucide-react';
import { useMemo, useRef } from 'react';
import type { Candidate } from '#contracts';
import { useMe } from '../session/me.js';
import { optionsOf, TYPE_NAMES } from '../ui/words.js';

export function passes(filter: string, candidate: Candidate) {
  const [field, value] = filter.split(':');
  if (field === 'changes') return candidate.replaces.length > 0;
  if (field === 'known') return candidate.already_known.length > 0;
  if (field === 'flagged') return candidate.flags.length > 0;
  if (field === 'assistant') return candidate.assistant?.id === value;
  if (field === 'source') return candidate.source_id === value;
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
    // The chosen one stays on offer after its last proposal is decided.
    if (value.includes(':') && !Object.values(names).some((items) => value in items))
      offer('Chosen', value, value.startsWith('source:') ? 'From one source' : 'None left');
    return [
      ...optionsOf({ '': 'All proposals', changes: 'Changes', known: 'Already known', flagged: 'Flagged' }),
      ...Object.entries(names).map(([group, items]) => ({ group, items: optionsOf(items) })),
    ];
  }, [candidates, scopeName, value]);
  // Arrows step through the filters, so they keep the focus. The pointer hands it back to the proposals.
  const isByKeyboard = useRef(false);
  return (
    <NativeSelect
      aria-label="Show"
      size="xs"
      w={144}
      leftSection={<ListFilter />}
      data={options}
      value={value}
      data-passes-letters
      onKeyDown={({ key }) => (isByKeyboard.current = key.length > 1)}
      onPointerDown={() => (isByKeyboard.current = false)}
      onChange={({ target }) => {
        if (!isByKeyboard.current) target.blur();
        onChange(target.value);
      }}
    />
  );
}
