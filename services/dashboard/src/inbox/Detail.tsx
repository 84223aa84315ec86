import { Button, Group, Stack, VisuallyHidden } from '@mantine/core';
import { ArrowLeft, CircleCheck, CircleSlash, ListChecks } from 'lucide-react';
import { Link } from 'wouter';
import { Aside } from '../ui/layout.js';
import { KeyHint } from '../ui/shortcuts.js';
import { Empty, Loaded } from '../ui/states.js';
import { count } from '../ui/words.js';
import { ActionBar } from './ActionBar.js';
import { useCandidate } from './inbox-state.js';
import classes from './inbox.module.css';
import { Proposal } from './Proposal.js';
import type { Triage } from './use-triage.js';

export function Detail({ triage }: { triage: Triage }) {
  const { current, currentId, selected, order, targets, onePane } = triage;
  return (
    <section className={classes.pane} aria-label="Proposal">
      {onePane && (
        <Group justify="space-between" pl={4} pr="md" pt={8}>
          <Button component={Link} href="/inbox" variant="subtle" color="gray" leftSection={<ArrowLeft />}>
            Inbox
          </Button>
          <VisuallyHidden component="h1">Proposal</VisuallyHidden>
          {current && (
            <Aside>
              {order.indexOf(current) + 1} of {order.length}
            </Aside>
          )}
        </Group>
      )}
      {targets.length > 0 && <ActionBar triage={triage} />}
      {selected.length > 0 && (
        <Group justify="space-between" px="md" py={6} bg="var(--accent-wash)" wrap="nowrap">
          <span role="status">
            {count(selected.length, 'proposal')} selected. Your decision applies to the selection.
          </span>
          <Button
            size="compact-xs"
            variant="subtle"
            flex="none"
            rightSection={<KeyHint>Esc</KeyHint>}
            onClick={() => triage.select(selected, false)}
          >
            Clear
          </Button>
        </Group>
      )}
      <div key={currentId} className={classes.scroller} tabIndex={0}>
        <Stack className={classes.sheet} gap={28}>
          {current && <Proposal triage={triage} candidate={current} />}
          {!current && currentId && <Outcome id={currentId} />}
          {!current && order.length > 0 && (
            <Button mx="auto" rightSection={<KeyHint>J</KeyHint>} onClick={() => triage.move(1)}>
              Next proposal
            </Button>
          )}
        </Stack>
      </div>
    </section>
  );
}

/** A proposal that is linked to, or was on screen, and is not in the list. */
function Outcome({ id }: { id: string }) {
  return (
    <Loaded query={useCandidate(id)}>
      {({ status, memory_id }) => {
        if (status === 'pending_review')
          return (
            <Empty icon={ListChecks} title="This proposal is not in the list">
              It is filtered out, or your decision on it is being sent.
            </Empty>
          );
        if (status === 'rejected')
          return (
            <Empty icon={CircleSlash} title="This proposal was rejected">
              Its text has been erased.
            </Empty>
          );
        const open = memory_id && (
          <Button component={Link} href={`/memories/${memory_id}`} variant="default">
            Open the memory
          </Button>
        );
        return (
          <Empty icon={CircleCheck} title="This proposal was approved" action={open}>
            There is nothing left to decide.
          </Empty>
        );
      }}
    </Loaded>
  );
}
