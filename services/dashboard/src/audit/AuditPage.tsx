import { Anchor, Table } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import { Link } from 'wouter';
import type { AuditEntry } from '#contracts';
import { api } from '../api/api.js';
import { usePages } from '../api/queries.js';
import { useNames, type Names } from '../people/names.js';
import { useMe } from '../session/me.js';
import { Aside, Page, Section } from '../ui/layout.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';
import { capitalised } from '../ui/words.js';
import { AuditFilters } from './AuditFilters.js';
import { requestFor, useFilters } from './filters.js';
import { Verification } from './Verification.js';

const words = (name: string) => name.replace(/[._]/g, ' ');

/** The log holds ids, and the names are today's. */
function describe({ details }: AuditEntry, names: Names, scopeName: (slug: string) => string) {
  return Object.entries(details)
    .flatMap(([field, value]) => {
      const text = [value ?? []].flat().join(', ');
      const isId = /_ids?$|^kept$/.test(field) && field !== 'session_id';
      const shown = isId ? names.byId.get(text) : field === 'scope' ? scopeName(text) : text;
      return shown ? [`${words(field.replace(/_id$/, ''))}: ${shown}`] : [];
    })
    .join(' · ');
}

export default function AuditPage() {
  const { scopeName } = useMe();
  const request = requestFor(useFilters()[0]);
  const { query, items } = usePages(['audit', request], (cursor) =>
    api.listAudit({ ...request, order: 'newest', cursor }),
  );
  const names = useNames();
  const nameOf = ({ kind, id }: AuditEntry['actor']) =>
    id ? (names.byId.get(id) ?? `${capitalised(kind)} ${id.slice(-6)}`) : capitalised(kind);

  return (
    <Page title="Audit log">
      <Verification />
      <Section title="Entries" hint="Who did what, and when. The log never holds the text of a memory.">
        <AuditFilters names={names} />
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
                        <Aside>{describe(entry, names, scopeName)}</Aside>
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
