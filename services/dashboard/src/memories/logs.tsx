import { Stack, Text } from '@mantine/core';
import type { MemoryChange, MemoryVersion } from '#contracts';
import { api } from '../api/api.js';
import { usePages } from '../api/queries.js';
import { Difference } from '../ui/Difference.js';
import { Aside, Rows, Section } from '../ui/layout.js';
import { Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';

const CHANGES: Record<MemoryChange, string> = {
  created: 'Stored',
  merged: 'Updated from a near-duplicate',
  edited: 'Edited',
  hidden: 'Hidden',
  restored: 'Restored',
  completed: 'Marked done',
  cleared: 'Flag cleared',
  reverted: 'Reverted',
};

/** Superseding is recorded as hiding with an end date, and reopening as an edit. */
function nameOf({ change, valid_until, completed_at }: MemoryVersion, before?: MemoryVersion) {
  if (change === 'hidden' && valid_until) return 'Superseded';
  return change === 'edited' && before?.completed_at && !completed_at ? 'Reopened' : CHANGES[change];
}

function fieldChanges(before: MemoryVersion, after: MemoryVersion) {
  const shown = (value: string | string[] | undefined) =>
    [value ?? []].flat().join(', ').replaceAll('_', ' ') || 'none';
  const fieldsOf = ({ scope, type, tier, sensitivity, tags, due_at, expires_at }: MemoryVersion) =>
    Object.entries({
      scope,
      type,
      tier,
      sensitivity,
      tags,
      due: due_at?.slice(0, 10),
      expiry: expires_at?.slice(0, 10),
    });
  const earlier = new Map(fieldsOf(before));
  return fieldsOf(after)
    .filter(([field, value]) => shown(earlier.get(field)) !== shown(value))
    .map(([field, value]) => ` · ${field}: ${shown(earlier.get(field))} → ${shown(value)}`);
}

export function History({ id }: { id: string }) {
  const { query, items } = usePages(['history', id], (cursor) => api.getHistory({ id, cursor }));
  const versions = items.toSorted((one, other) => other.version - one.version);
  return (
    <Section title="History">
      <Loaded query={query}>
        {() => (
          <Rows>
            {versions.map((version, index) => {
              const before = versions[index + 1];
              return (
                <Stack component="li" key={version.version} gap={4}>
                  <div>
                    {nameOf(version, before)} by {version.changed_by.name}
                    <Aside>
                      Version {version.version} · <When time={version.updated_at} />
                      {before && fieldChanges(before, version)}
                    </Aside>
                  </div>
                  {versions.length > 1 && before?.content !== version.content && (
                    <Difference
                      before={before?.content ?? version.content}
                      after={version.content}
                      show="both"
                    />
                  )}
                </Stack>
              );
            })}
          </Rows>
        )}
      </Loaded>
      <ShowMore query={query} />
    </Section>
  );
}

export function Recalls({ id }: { id: string }) {
  const { query, items } = usePages(['recalls', id], (cursor) => api.listRecalls({ id, cursor, limit: 20 }));
  return (
    <Section title="Who was told this">
      <Loaded query={query}>
        {() =>
          items.length === 0 ? (
            <Text size="sm" c="dimmed">
              No recent search, context or brief has included it.
            </Text>
          ) : (
            <Rows>
              {items.map(({ id, assistant, person, via, version, session_id, at }) => (
                <li key={id}>
                  {assistant ? `${assistant.name} for ${person.name}` : person.name}
                  <Aside>
                    Version {version}, by {via} {session_id && `in ${session_id}`} · <When time={at} />
                  </Aside>
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Section>
  );
}
