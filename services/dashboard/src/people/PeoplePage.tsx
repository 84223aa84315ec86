import { Avatar, Badge, Button, Group, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePeople } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { Aside, Page, Rows, Section } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { capitalised, ROLE_NAMES } from '../ui/words.js';
import { PersonForm, RemovePerson } from './person-dialogs.js';
import { Grants, NewScope, RenameScope } from './scope-dialogs.js';

export default function PeoplePage() {
  const me = useMe();
  const people = usePeople();
  const [dialog, setDialog] = useState<ReactNode>();
  const close = () => setDialog(undefined);
  const adding = (name: string, form: ReactNode) => (
    <Button size="xs" variant="default" flex="none" leftSection={<Plus />} onClick={() => setDialog(form)}>
      {name}
    </Button>
  );
  const opening = (name: string, label: string, form: ReactNode) => (
    <Button
      size="compact-sm"
      fz="xs"
      variant="subtle"
      color="gray"
      flex="none"
      aria-label={label}
      onClick={() => setDialog(form)}
    >
      {name}
    </Button>
  );
  return (
    <Page title="People and scopes">
      <Section
        title="People"
        hint="Owners and editors read everything in their scopes. VAs and viewers read only open memories."
        actions={adding('Add a person', <PersonForm onClose={close} />)}
      >
        <Loaded query={people}>
          {(all) => (
            <Rows>
              {all.map((person) => (
                <Group component="li" key={person.id} gap="xs" wrap="nowrap">
                  <Avatar name={person.name} color="indigo" size={32} aria-hidden className="wide-only" />
                  <Named name={person.name} badge={ROLE_NAMES[person.role]} aside={person.email} />
                  {person.id !== me.person.id &&
                    opening(
                      'Remove',
                      `Remove ${person.name}`,
                      <RemovePerson person={person} onClose={close} />,
                    )}
                  {opening('Edit', `Edit ${person.name}`, <PersonForm person={person} onClose={close} />)}
                </Group>
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      <Section
        title="Scopes"
        hint="Give each client its own. Everyone also has a personal scope."
        actions={adding('Add a scope', <NewScope onClose={close} />)}
      >
        <Rows>
          {me.scopes
            .filter(({ kind }) => kind !== 'personal')
            .map((scope) => (
              <Group component="li" key={scope.id} gap="xs" wrap="nowrap">
                <Named name={scope.name} badge={capitalised(scope.kind)} aside={scope.slug} />
                {opening('Rename', `Rename ${scope.name}`, <RenameScope scope={scope} onClose={close} />)}
                {scope.slug === 'general' ? (
                  <Aside>Open to everyone</Aside>
                ) : (
                  opening('Access', `Access to ${scope.name}`, <Grants scope={scope} onClose={close} />)
                )}
              </Group>
            ))}
        </Rows>
      </Section>
      {dialog}
    </Page>
  );
}

function Named({ name, badge, aside }: { name: string; badge: string; aside: string }) {
  return (
    <Text component="div" size="sm" flex={1} miw={0}>
      <Group gap={8}>
        <Text inherit fw={500} className="prose">
          {name}
        </Text>
        <Badge>{badge}</Badge>
      </Group>
      <Aside>{aside}</Aside>
    </Text>
  );
}
