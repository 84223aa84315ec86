import { Button, Stack } from '@mantine/core';
import { useParams } from 'wouter';
import { useMe } from '../session/me.js';
import { Columns, Page } from '../ui/layout.js';
import { Capture } from './Capture.js';
import { ClientSwitcher } from './ClientSwitcher.js';
import classes from './memories.module.css';
import { MemoryPage } from './MemoryPage.js';
import { MemorySearch } from './MemorySearch.js';

export default function MemoryPages() {
  const { id } = useParams<{ id?: string }>();
  const { writable } = useMe();
  if (id) return <MemoryPage key={id} id={id} />;
  const actions = (
    <>
      <ClientSwitcher />
      {writable.length > 0 && (
        <Button size="xs" className={classes.toNote} onClick={() => document.getElementById('note')?.focus()}>
          Add
        </Button>
      )}
    </>
  );
  return (
    <Page title="Memory" actions={actions}>
      {writable.length === 0 ? (
        <MemorySearch />
      ) : (
        <Columns>
          <MemorySearch />
          <Stack gap="xl">
            <Capture />
          </Stack>
        </Columns>
      )}
    </Page>
  );
}
