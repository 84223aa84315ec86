import { Anchor, Button, Text } from '@mantine/core';
import { Contact, Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../api/api.js';
import { notify } from '../api/notify.js';
import { allItems, useAction, usePages, useSave } from '../api/queries.js';
import { refreshInbox } from '../inbox/inbox-state.js';
import { MemoryRow } from '../memories/MemoryRow.js';
import { useMe } from '../session/me.js';
import { FormDialog } from '../ui/Dialog.js';
import { download } from '../ui/download.js';
import { Page, Rows, Section } from '../ui/layout.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { count } from '../ui/words.js';

async function saveExport(subject: string) {
  const lines = (await allItems(api.exportMemories({ subject }))).map((line) => `${line}\n`);
  download(`vouch-${subject.replace(/[^\p{L}\p{N}@-]+/gu, '_')}.jsonl`, lines, 'application/x-ndjson');
}

export function EndUserPage({ subject }: { subject: string }) {
  const { isOwner } = useMe();
  const [isErasing, setErasing] = useState(false);
  const exporting = useAction(saveExport);
  const { query, items } = usePages(['memories', 'about', subject], (cursor) =>
    api.listMemories({ subject: [subject], cursor }),
  );
  const actions = isOwner && (
    <>
      <Button
        size="xs"
        variant="default"
        leftSection={<Download />}
        disabled={items.length === 0}
        loading={exporting.isPending}
        onClick={() => exporting.mutate(subject)}
      >
        Export
      </Button>
      <Button size="xs" variant="default" leftSection={<Trash2 />} onClick={() => setErasing(true)}>
        Erase
      </Button>
    </>
  );
  const back = (
    <Anchor component={Link} href="/end-users" size="sm">
      All end users
    </Anchor>
  );
  return (
    <Page title="End user" beside={back} actions={actions}>
      <Section title={subject} hint="Recalled only by a request that names this end user.">
        <Loaded query={query}>
          {() =>
            items.length === 0 ? (
              <Empty icon={Contact} title="Nothing is remembered">
                No memory that you may read is about this end user.
              </Empty>
            ) : (
              <>
                <Rows>
                  {items.map((memory) => (
                    <MemoryRow key={memory.id} memory={memory} />
                  ))}
                </Rows>
                <ShowMore query={query} />
              </>
            )
          }
        </Loaded>
      </Section>
      {isErasing && <Erase subject={subject} onClose={() => setErasing(false)} />}
    </Page>
  );
}

function Erase({ subject, onClose }: { subject: string; onClose: () => void }) {
  const [, navigate] = useLocation();
  const erasing = useSave(api.eraseSubject, ({ memories, candidates, sources }) => {
    notify(
      `Erased ${count(memories, 'memory', 'memories')}, ${count(candidates, 'proposal')} and ${count(sources, 'source')}.`,
    );
    refreshInbox();
    navigate('/end-users', { replace: true });
  });
  return (
    <FormDialog
      title="Erase this end user?"
      submit="Erase for good"
      danger
      saving={erasing}
      onSubmit={() => erasing.mutate({ subject })}
      onClose={onClose}
    >
      <Text size="sm" className="prose">
        Every memory, earlier version, proposal and conversation about <b>{subject}</b> is erased, in every
        scope. This cannot be undone.
      </Text>
    </FormDialog>
  );
}
