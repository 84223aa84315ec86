import { Alert, Button, NativeSelect, Stack, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Library, Search, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useSearchParams } from 'wouter';
import { usePages } from '../api/queries.js';
import { scopeOptions, useMe } from '../session/me.js';
import { Rows } from '../ui/layout.js';
import { KeyHint, useShortcuts } from '../ui/shortcuts.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { optionsOf, TYPE_NAMES } from '../ui/words.js';
import { everydayScopes, type Filters, findMemories, isListedOnly } from './find-memories.js';
import classes from './memories.module.css';
import { MemoryRow } from './MemoryRow.js';

const SHOW = [
  { value: '', label: 'All current' },
  { value: '7', label: 'Past week' },
  { value: '30', label: 'Past month' },
  { value: '365', label: 'Past year' },
  { value: 'hot', label: 'Hot only' },
  { value: 'hidden', label: 'Hidden or superseded' },
];

export function MemorySearch() {
  const me = useMe();
  const [parameters, setParameters] = useSearchParams();
  const filters: Filters = Object.fromEntries(parameters);
  const scopes = filters.scope ? [filters.scope] : everydayScopes(me);
  // Every page of one search must ask for the same span of time.
  const [opened] = useState(Date.now);
  const { query, items } = usePages(['memories', filters, scopes], (cursor) =>
    findMemories(filters, scopes, cursor, opened),
  );
  useShortcuts({ '/': () => document.getElementById('search')?.focus() });

  function set(name: keyof Filters, value: string) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true });
  }
  const select = (name: keyof Filters) => ({
    size: 'xs',
    value: filters[name] ?? '',
    onChange: (event: { target: HTMLSelectElement }) => set(name, event.target.value),
  });
  const text = (name: keyof Filters) => ({
    settled: filters[name] ?? '',
    onSettle: (value: string) => set(name, value),
  });

  const clear = (
    <Button variant="default" onClick={() => setParameters({})}>
      Clear the search
    </Button>
  );
  const nothing =
    parameters.size > 0 ? (
      <Empty icon={SearchX} title="No memory matches" action={clear}>
        Try other words or fewer filters. A client's memories show only when you choose that client.
      </Empty>
    ) : (
      <Empty icon={Library} title="Nothing is remembered here yet">
        {me.writable.length > 0
          ? 'Write a note, add a transcript, or approve a proposal.'
          : 'Memories appear as your colleagues add them.'}
      </Empty>
    );
  return (
    <Stack gap="sm" component="section" aria-label="Memories">
      <SettlingInput
        id="search"
        type="search"
        aria-label="Search"
        placeholder={
          isListedOnly(filters.show)
            ? 'Show all current memories to search them'
            : 'Search by meaning or exact words'
        }
        disabled={isListedOnly(filters.show)}
        leftSection={<Search />}
        rightSection={!filters.q && <KeyHint>/</KeyHint>}
        {...text('q')}
      />
      <div className={classes.filters}>
        <NativeSelect
          aria-label="Scope"
          data={[{ value: '', label: 'Shared, own and active client' }, ...scopeOptions(me.scopes)]}
          {...select('scope')}
        />
        <NativeSelect
          aria-label="Type"
          data={optionsOf({ '': 'Any type', ...TYPE_NAMES })}
          {...select('type')}
        />
        <NativeSelect aria-label="Show" data={SHOW} {...select('show')} />
        <SettlingInput size="xs" aria-label="Tag" placeholder="Tag" {...text('tag')} />
        <SettlingInput size="xs" aria-label="End user" placeholder="End user" {...text('subject')} />
      </div>
      {query.data?.pages[0]?.degraded && (
        <Alert color="yellow" p="xs">
          Search by meaning is not fully available just now, so some matches may be missing.
        </Alert>
      )}
      <Loaded query={query}>
        {() =>
          items.length === 0 ? (
            nothing
          ) : (
            <Rows>
              {items.map((memory) => (
                <MemoryRow key={memory.id} memory={memory} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Stack>
  );
}

/** Reports its text once typing pauses. */
function SettlingInput({
  settled,
  onSettle,
  ...props
}: TextInputProps & { settled: string; onSettle: (value: string) => void }) {
  const [typed, setTyped] = useState({ text: settled, over: settled });
  if (typed.over !== settled)
    setTyped({ text: typed.text.trim() === settled ? typed.text : settled, over: settled });
  const settle = useDebouncedCallback(onSettle, 300);
  return (
    <TextInput
      {...props}
      value={typed.text}
      onChange={({ target }) => {
        setTyped({ text: target.value, over: settled });
        settle(target.value.trim());
      }}
    />
  );
}
