import { Button, Group, Paper } from '@mantine/core';
import { useSyncExternalStore } from 'react';
import { useLocation } from 'wouter';
import { KeyHint, useShortcuts } from '../ui/shortcuts.js';
import { count } from '../ui/words.js';
import { reviews } from './inbox-state.js';
import classes from './inbox.module.css';
import { UNDO_MS } from './review-queue.js';

export function UndoBar() {
  const { held } = useSyncExternalStore(reviews.subscribe, reviews.snapshot);
  const [location, navigate] = useLocation();
  function undo() {
    const [first] = reviews.undo();
    if (first && location.startsWith('/inbox')) navigate(`/inbox/${first}`, { replace: true });
  }
  useShortcuts({ z: undo, 'mod+z': undo });

  const latest = held.at(-1);
  return (
    <div role="status">
      {latest && (
        <Paper className={classes.undo} shadow="md" radius="md">
          <Group py={8} pl="md" pr={8} wrap="nowrap">
            Rejected {count(latest.length, 'proposal')}
            <Button size="xs" variant="default" rightSection={<KeyHint>Z</KeyHint>} onClick={undo}>
              Undo
            </Button>
          </Group>
          <div key={latest[0]} className={classes.countdown} style={{ animationDuration: `${UNDO_MS}ms` }} />
        </Paper>
      )}
    </div>
  );
}
