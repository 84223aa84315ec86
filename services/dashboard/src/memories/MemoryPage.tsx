import { Alert, Anchor, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { GitCompareArrows, History as HistoryIcon, ShieldAlert } from 'lucide-react';
import { Link } from 'wouter';
import type { Memory } from '#contracts';
import { memoryQuery } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { Columns, Page, Properties, Section } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { When } from '../ui/When.js';
import { capitalised, metadataLine, percent } from '../ui/words.js';
import { History, Recalls } from './logs.js';
import { MemoryActions, TierControl } from './MemoryActions.js';
import { MemoryBadges } from './MemoryRow.js';
import { Timeline } from './Timeline.js';

const useMemory = (id: string) => useQuery(memoryQuery(id));

export function MemoryPage({ id }: { id: string }) {
  const me = useMe();
  const query = useMemory(id);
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
              {(memory.superseded_by || memory.supersedes.length > 0) && <Timeline id={id} />}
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
      {memory.valid_until && (
        <Alert color="gray" icon={<HistoryIcon />} role="note" p="sm">
          This held until <When time={memory.valid_until} as="day" />.{' '}
          {memory.superseded_by && <Successor id={memory.superseded_by} />}
        </Alert>
      )}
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

function Successor({ id }: { id: string }) {
  const { data } = useMemory(id);
  return (
    <>
      It was replaced by:{' '}
      <Anchor component={Link} href={`/memories/${id}`} c="inherit" className="prose" lineClamp={3}>
        {data?.content ?? 'a newer memory'}
      </Anchor>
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
            Metadata: metadataLine(memory.metadata),
            Sensitivity: capitalised(memory.sensitivity),
            Confidence: percent(memory.confidence),
            Dated: <When time={memory.occurred_at} as="utcDay" />,
            Due: memory.due_at && <When time={memory.due_at} as="utcDay" />,
            Expiry: memory.expires_at && <When time={memory.expires_at} as="utcDay" />,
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
            Log: me.isOwner && (
              <Anchor component={Link} href={`/audit?memory=${memory.id}`}>
                Who did what
              </Anchor>
            ),
          }}
        />
      </Section>
    </>
  );
}
