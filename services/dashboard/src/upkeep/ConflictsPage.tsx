import { Anchor, Badge, Button, Group, Paper, Stack } from '@mantine/core';
import { CheckCheck } from 'lucide-react';
import { Link } from 'wouter';
import type { Conflict } from '#contracts';
import { api } from '../api/api.js';
import { useAction, usePages } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { FlagBadges } from '../ui/badges.js';
import { Difference } from '../ui/Difference.js';
import { Aside, Page, Section, SideBySide } from '../ui/layout.js';
import { notify } from '../api/notify.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';

export default function ConflictsPage() {
  const { query, items } = usePages(['conflicts'], (cursor) => api.listConflicts({ cursor, limit: 20 }));
  return (
    <Page title="Conflicts">
      <Loaded query={query}>
        {() =>
          items.length === 0 ? (
            <Empty icon={CheckCheck} title="No open conflicts">
              When two memories disagree, both appear here for a person to settle.
            </Empty>
          ) : (
            items.map((conflict) => <Sides key={conflict.id} conflict={conflict} />)
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Page>
  );
}

function Sides({ conflict }: { conflict: Conflict }) {
  const me = useMe();
  const { id, kind, scope, memories, memory_ids, leading_memory_id } = conflict;
  const fate = kind === 'duplicate' ? 'hidden' : 'superseded';
  const settling = useAction(api.resolveConflict, (_, { keep }) =>
    notify(keep.length > 1 ? 'Settled: both are kept.' : `Settled: the other one is ${fate}.`),
  );
  const keeping = (name: string, keep: string[]) =>
    me.canWrite(scope) && (
      <Button
        size="xs"
        variant="default"
        flex="none"
        disabled={settling.isPending}
        onClick={() => settling.mutate({ id, keep })}
      >
        {name}
      </Button>
    );
  const texts = { after: memories[0]?.content ?? '', before: memories[1]?.content ?? '' };
  return (
    <Section
      title={`${kind === 'duplicate' ? 'Near-duplicate' : 'Contradiction'} in ${me.scopeName(scope)}`}
      hint={`Both are recalled, the leading one first, until you settle it. Keep only one, and the other is ${fate}.`}
      actions={keeping('Keep both', memory_ids)}
    >
      <SideBySide>
        {memories.map((memory, index) => {
          const leads = memory.id === leading_memory_id;
          return (
            <Paper
              key={memory.id}
              component="article"
              p="md"
              radius="md"
              bd={leads ? '1px solid var(--accent)' : undefined}
            >
              <Stack gap="xs" h="100%">
                <Group gap={6}>
                  {leads ? <Badge color="indigo">Leading</Badge> : <Badge>Trailing</Badge>}
                  <FlagBadges flags={memory.flags} />
                </Group>
                <Difference {...texts} show={index === 0 ? 'after' : 'before'} />
                <Group justify="space-between" mt="auto" gap="xs">
                  <Aside>
                    {memory.author.name} · <When time={memory.occurred_at} /> ·{' '}
                    <Anchor component={Link} href={`/memories/${memory.id}`}>
                      Open
                    </Anchor>
                  </Aside>
                  {keeping('Keep only this', [memory.id])}
                </Group>
              </Stack>
            </Paper>
          );
        })}
      </SideBySide>
    </Section>
  );
}
