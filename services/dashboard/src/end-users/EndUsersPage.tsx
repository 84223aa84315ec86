import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Contact, Search, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { api } from '../api/api.js';
import { usePages } from '../api/queries.js';
import classes from '../memories/memories.module.css';
import { Aside, Page, Rows } from '../ui/layout.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';
import { count } from '../ui/words.js';
import { EndUserPage } from './EndUserPage.js';

/** In the query, because an id such as ".." cannot be part of a path. */
const pathOf = (subject: string) => `/end-users?${new URLSearchParams({ subject })}`;

export default function EndUsersPage() {
  // The router's own hook decodes twice, and would show and erase "A" for the id "%41".
  const subject = new URLSearchParams(useSearch()).get('subject');
  return subject ? <EndUserPage key={subject} subject={subject} /> : <EndUserList />;
}

function EndUserList() {
  const [typed, setTyped] = useState('');
  const [wanted] = useDebouncedValue(typed.trim(), 200);
  const { query, items } = usePages(['subjects', wanted], (cursor) =>
    api.listSubjects({ query: wanted || undefined, cursor }),
  );
  // One who has only proposals or sources is not listed, and must still be erasable.
  const openAnyway = wanted && !items.some(({ subject }) => subject === wanted) && (
    <Button variant="default" size="xs" component={Link} href={pathOf(wanted)}>
      Open this exact id
    </Button>
  );
  return (
    <Page title="End users">
      <Stack gap="sm">
        <TextInput
          type="search"
          aria-label="Find an end user"
          placeholder="Find an end user by id"
          leftSection={<Search />}
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Loaded query={query}>
          {() =>
            items.length > 0 ? (
              <>
                <Rows>
                  {items.map(({ subject, memories }) => (
                    <Group
                      component="li"
                      key={subject}
                      className={classes.row}
                      justify="space-between"
                      gap="xs"
                    >
                      <Link href={pathOf(subject)} className={`prose ${classes.title}`}>
                        {subject}
                      </Link>
                      <Aside>{count(memories, 'memory', 'memories')}</Aside>
                    </Group>
                  ))}
                </Rows>
                <ShowMore query={query} />
                {openAnyway && <Group>{openAnyway}</Group>}
              </>
            ) : wanted ? (
              <Empty icon={SearchX} title="No memory is about such an id" action={openAnyway}>
                Proposals or conversations may still be kept under it.
              </Empty>
            ) : (
              <Empty icon={Contact} title="No end users yet">
                When your product sends a subject with a note or a conversation, that end user appears here.
              </Empty>
            )
          }
        </Loaded>
      </Stack>
    </Page>
  );
}
