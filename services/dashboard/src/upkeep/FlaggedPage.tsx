import { NativeSelect, Stack, Text } from '@mantine/core';
import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { Flag } from '#contracts';
import { api } from '../api/api.js';
import { usePages } from '../api/queries.js';
import { ChangeButton } from '../memories/MemoryActions.js';
import { MemoryRow } from '../memories/MemoryRow.js';
import { useMe } from '../session/me.js';
import { Page, Rows } from '../ui/layout.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { FLAG_NAMES, optionsOf } from '../ui/words.js';

export default function FlaggedPage() {
  const { canWrite } = useMe();
  const [only, setOnly] = useState('');
  const flag = (only ? [only] : Object.keys(FLAG_NAMES)) as Flag[];
  const { query, items } = usePages(['flagged', flag], (cursor) => api.listMemories({ flag, cursor }));
  const filter = (
    <NativeSelect
      aria-label="Flag"
      size="xs"
      data={optionsOf({ '': 'Any flag', ...FLAG_NAMES })}
      value={only}
      onChange={({ target }) => setOnly(target.value)}
    />
  );
  return (
    <Page title="Flagged" actions={filter}>
      <Loaded query={query}>
        {() =>
          items.length === 0 ? (
            <Empty icon={ShieldCheck} title="Nothing is flagged">
              Memories that hold personal data, credentials, confidential wording or instructions to an agent
              appear here.
            </Empty>
          ) : (
            <Stack gap="sm">
              <Text size="sm" c="dimmed">
                Text that instructs an agent is withheld from assistants until its flag is cleared. The other
                flags keep a memory from VAs and viewers.
              </Text>
              <Rows>
                {items.map((memory) => (
                  <MemoryRow
                    key={memory.id}
                    memory={memory}
                    actions={
                      canWrite(memory.scope) && (
                        <>
                          {memory.flags.includes('injection') && (
                            <ChangeButton memory={memory} change="clear" />
                          )}
                          <ChangeButton memory={memory} change="hide" />
                        </>
                      )
                    }
                  />
                ))}
              </Rows>
              <ShowMore query={query} />
            </Stack>
          )
        }
      </Loaded>
    </Page>
  );
}
