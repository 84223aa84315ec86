import { Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import type { ChangeEvent } from 'react';
import type { Names } from '../people/names.js';
import { idIn, TOPICS, useFilters, type Filters } from './filters.js';

export function AuditFilters({ names }: { names: Names }) {
  const [filters, set] = useFilters();
  const bound = (name: keyof Filters) => ({
    size: 'xs',
    value: filters[name] ?? '',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => set(name, target.value),
  });
  return (
    <Group gap="xs" align="start">
      <NativeSelect
        label="What"
        w={170}
        data={[{ value: '', label: 'Everything' }, ...Object.keys(TOPICS)]}
        {...bound('what')}
      />
      <NativeSelect
        label="Who"
        w={170}
        data={[{ value: '', label: 'Anyone' }, ...names.options]}
        {...bound('who')}
      />
      <TextInput label="From" type="date" max="9999-12-31" {...bound('from')} />
      <TextInput label="To" type="date" max="9999-12-31" {...bound('to')} />
      <TextInput
        label="Memory"
        placeholder="Its link or id"
        w={170}
        error={filters.memory && !idIn(filters.memory) && "Paste a memory's link or id."}
        {...bound('memory')}
      />
      <Checkbox
        w="100%"
        size="xs"
        label="Show Vouch's own bookkeeping"
        checked={Boolean(filters.bookkeeping)}
        onChange={({ target }) => set('bookkeeping', target.checked ? 'shown' : '')}
      />
    </Group>
  );
}
