import { Alert, Anchor, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { GitCompareArrows, ShieldAlert } from 'lucide-react';
import { Link } from 'wouter';
import type { Memory } from '#contracts';
import { api } from '../api/api.js';
import { useMe } from '../session/me.js';
import { Columns, Page, Properties, Section } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { When } from '../ui/When.js';
import { capitalised, percent } from '../ui/words.js';
import { History, Recalls } from './logs.js';
import { MemoryActions, TierControl } from './MemoryActions.js';
import { MemoryBadges } from './MemoryRow.js';

export function MemoryPage({ id }: { id: string }) {
  const me = useMe();
  const query = useQuery({ queryKey: ['memory', id], queryFn: () => api.getMemory({ id }) });
  const back = (
    <Anchor component={Link} href="/memories" c="dimmed">
      All memories
    </Anchor>
  );
  return (
    <Page title="Memory" beside={back}>
      <Loaded query={query}>
        {(memory) => (
          <Columns>
            <Stack gap="xl">
              <Stack gap="sm">
                <Group gap={6}>
                  <MemoryBadges memory={memory} />
                </Group>
                <Text className="prose" fz={memory.content.length > 280 ? 15 : 19} lh={1.5}>
                  {memory.content}
                </Text>
                <Warnings memory={memory} />
                {me.canWrite(memory.scope) && <MemoryActions memory={memory} />}
              </Stack>
              <History id={id} />
              <Recalls id={id} />
            </Stack>
            <Stack gap="xl">
              <Details memory={memory} />
            </Stack>
          </Columns>
        )}
      </Loaded>
    </Page>
  );
}

function Warnings({ memory }: { memory: Memory }) {
  return (
    <>
      {memory.flags.includes('injection') && (
        <Alert color="red" icon={<ShieldAlert />} role="note" p="sm">
          This text tries to instruct an agent, so it is withheld from every assistant.
        </Alert>
      )}
      {memory.conflicts.map(({ id, kind, memory_id, leading }) => (
        <Alert key={id} color="yellow" icon={<GitCompareArrows />} role="note" p="sm">
          This {kind === 'duplicate' ? 'repeats' : 'contradicts'}{' '}
          <Anchor component={Link} href={`/memories/${memory_id}`} c="inherit">
            another memory
          </Anchor>
          . {leading ? 'This one' : 'The other'} leads until the{' '}
          <Anchor component={Link} href="/conflicts" c="inherit">
            conflict
          </Anchor>{' '}
          is settled.
        </Alert>
      ))}
    </>
  );
}

function Details({ memory }: { memory: Memory }) {
  const me = useMe();
  const { assistant, session_id, source_id, approved_by } = memory.provenance;
  return (
    <>
      <Section title="Details">
        <Properties
          of={{
            Scope: me.scopeName(memory.scope),
            About: memory.subject,
            Tags: memory.tags.join(', '),
            Sensitivity: capitalised(memory.sensitivity),
            Confidence: percent(memory.confidence),
            Dated: <When time={memory.occurred_at} as="day" />,
            Done: memory.completed_at && <When time={memory.completed_at} as="day" />,
            Tier:
              me.canWrite(memory.scope) && memory.is_current ? (
                <TierControl memory={memory} />
              ) : (
                capitalised(memory.tier)
              ),
          }}
        />
      </Section>
      <Section title="Provenance">
        <Properties
          of={{
            Author: memory.author.name,
            Assistant: assistant?.name,
            Session: session_id,
            Source: source_id,
            'Approved by': approved_by?.name,
            Stored: <When time={memory.created_at} as="moment" />,
          }}
        />
      </Section>
    </>
  );
}
