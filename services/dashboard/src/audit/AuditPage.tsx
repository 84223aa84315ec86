import { Anchor, NativeSelect, Table } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { AuditEntry, EventName } from '#contracts';
import { api } from '../api/api.js';
import { useKeys, usePages, usePeople } from '../api/queries.js';
import { Aside, Page, Section } from '../ui/layout.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';
import { capitalised, optionsOf } from '../ui/words.js';
import { Verification } from './Verification.js';

const TOPICS: Record<string, EventName[]> = {
  Reviews: ['memory.proposed', 'candidate.approved', 'memory.rejected'],
  'Changes to memory': [
    'memory.approved',
    'memory.created',
    'memory.imported',
    'memory.merged',
    'memory.edited',
    'memory.reverted',
    'memory.restored',
    'memory.hidden',
    'memory.superseded',
    'memory.reopened',
    'memory.completed',
    'memory.cleared',
    'conflict.resolved',
  ],
  Guardrails: ['guardrail.refused', 'guardrail.flagged'],
  'Sign-ins': ['person.signed_in', 'person.sign_in_failed', 'person.signed_out'],
  'People, scopes and keys': [
    'person.added',
    'person.updated',
    'person.removed',
    'scope.created',
    'scope.renamed',
    'grant.set',
    'grant.removed',
    'key.issued',
    'key.revoked',
  ],
  'Erasures and exports': ['memory.erased', 'subject.erased', 'origin.retracted', 'workspace.exported'],
};

const words = (name: string) => name.replace(/[._]/g, ' ');

/** The log holds ids. The names are today's, and someone who was removed has none. */
function describe({ details }: AuditEntry, names: Map<string, string>) {
  return Object.entries(details)
    .flatMap(([field, value]) => {
      const text = [value ?? []].flat().join(', ');
      const shown = /_ids?$|^kept$/.test(field) && field !== 'session_id' ? names.get(text) : text;
      return shown ? [`${words(field.replace(/_id$/, ''))}: ${shown}`] : [];
    })
    .join(' · ');
}

export default function AuditPage() {
  const [topic, setTopic] = useState('');
  const [actor, setActor] = useState('');
  const { query, items } = usePages(['audit', topic, actor], (cursor) =>
    api.listAudit({ order: 'newest', action: TOPICS[topic], actor_id: actor ? [actor] : undefined, cursor }),
  );
  const names = new Map(
    [...(usePeople().data ?? []), ...(useKeys().data ?? [])].map(({ id, name }) => [id, name]),
  );
  const nameOf = ({ kind, id }: AuditEntry['actor']) =>
    id ? (names.get(id) ?? `${capitalised(kind)} ${id.slice(-8)}`) : capitalised(kind);

  const filters = (
    <>
      <NativeSelect
        aria-label="What"
        size="xs"
        w={170}
        data={[{ value: '', label: 'Everything' }, ...Object.keys(TOPICS)]}
        value={topic}
        onChange={({ target }) => setTopic(target.value)}
      />
      <NativeSelect
        aria-label="Who"
        size="xs"
        w={150}
        data={optionsOf({ '': 'Anyone', ...Object.fromEntries(names) })}
        value={actor}
        onChange={({ target }) => setActor(target.value)}
      />
    </>
  );
  return (
    <Page title="Audit log" actions={filters}>
      <Verification />
      <Section title="Entries" hint="Who did what, and when. The log never holds the text of a memory.">
        <Loaded query={query}>
          {() =>
            items.length === 0 ? (
              <Empty icon={ScrollText} title="No such entries">
                Choose another filter.
              </Empty>
            ) : (
              <Table layout="fixed" verticalSpacing={8} horizontalSpacing="xs">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w={70} className="wide-only">
                      No.
                    </Table.Th>
                    <Table.Th>What</Table.Th>
                    <Table.Th w="28%">Who</Table.Th>
                    <Table.Th w="24%" className="wide-only">
                      When
                    </Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {items.map((entry) => (
                    <Table.Tr key={entry.seq}>
                      <Table.Td c="dimmed" className="wide-only">
                        {entry.seq}
                      </Table.Td>
                      <Table.Td>
                        <Action entry={entry} />
                        <Aside>{describe(entry, names)}</Aside>
                        <div className="phone-only">
                          <Aside>
                            <When time={entry.at} as="moment" />
                          </Aside>
                        </div>
                      </Table.Td>
                      <Table.Td>{nameOf(entry.actor)}</Table.Td>
                      <Table.Td c="dimmed" fz="xs" className="wide-only">
                        <When time={entry.at} as="moment" />
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
            )
          }
        </Loaded>
        <ShowMore query={query} />
      </Section>
    </Page>
  );
}

function Action({ entry: { action, details } }: { entry: AuditEntry }) {
  const name = capitalised(words(action));
  const { memory_id, candidate_id } = details;
  const href =
    typeof memory_id === 'string'
      ? `/memories/${memory_id}`
      : typeof candidate_id === 'string' && `/inbox/${candidate_id}`;
  if (!href) return name;
  return (
    <Anchor component={Link} href={href} underline="hover">
      {name}
    </Anchor>
  );
}
