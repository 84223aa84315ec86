import { Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useQuery } from '@tanstack/react-query';
import type { Access, Grant, Person, Scope } from '#contracts';
import { api } from '../api/api.js';
import { allItems, LARGEST_PAGE, usePeople, useSave } from '../api/queries.js';
import { Dialog, FormDialog } from '../ui/Dialog.js';
import { Aside } from '../ui/layout.js';
import { Failure, Loaded } from '../ui/states.js';
import { optionsOf, ROLE_NAMES } from '../ui/words.js';

const KINDS = {
  client: 'Recalled only when it is named or is the active client.',
  team: 'Part of everyday recall for all who may read it.',
  publishable: 'Wording that is cleared for publication. No key may write to it.',
};

const slugOf = (name: string) =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 63);

export function NewScope({ onClose }: { onClose: () => void }) {
  const form = useForm({ initialValues: { name: '', slug: '', kind: 'client' as keyof typeof KINDS } });
  form.watch('name', ({ value, previousValue }) => {
    if (form.getValues().slug === slugOf(previousValue)) form.setFieldValue('slug', slugOf(value));
  });
  const saving = useSave(api.createScope, onClose);
  return (
    <FormDialog
      title="Add a scope"
      submit="Add"
      saving={saving}
      onSubmit={() => saving.mutate(form.values)}
      onClose={onClose}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label="Slug"
        description="How assistants and the API name it. It cannot be changed."
        required
        {...form.getInputProps('slug')}
      />
      <NativeSelect
        label="Kind"
        description={KINDS[form.values.kind]}
        data={optionsOf({ client: 'Client', team: 'Team', publishable: 'Publishable' })}
        {...form.getInputProps('kind')}
      />
    </FormDialog>
  );
}

export function RenameScope({ scope: { slug, name }, onClose }: { scope: Scope; onClose: () => void }) {
  const form = useForm({ initialValues: { name } });
  const saving = useSave(api.renameScope, onClose);
  return (
    <FormDialog
      title={`Rename ${name}`}
      submit="Rename"
      saving={saving}
      onSubmit={() => saving.mutate({ slug, ...form.values })}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description={`Assistants and the API go on calling it ${slug}.`}
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
    </FormDialog>
  );
}

/** A viewer keeps a write grant from an earlier role, and reads by it. */
function describeGrant({ id, role }: Person, grants: Grant[]) {
  const access = grants.find(({ person_id }) => person_id === id)?.access ?? '';
  return role === 'viewer' && access === 'write'
    ? { access: 'read', aside: 'Viewer. In another role they would write here again.' }
    : { access, aside: ROLE_NAMES[role] };
}

export function Grants({ scope, onClose }: { scope: Scope; onClose: () => void }) {
  const { slug } = scope;
  const people = usePeople().data ?? [];
  const grants = useQuery({
    queryKey: ['grants', slug],
    queryFn: () => allItems(api.listGrants({ slug, limit: LARGEST_PAGE })),
  });
  const saving = useSave(({ person_id, access }: { person_id: string; access: string }): Promise<unknown> =>
    access
      ? api.setGrant({ slug, person_id, access: access as Access })
      : api.removeGrant({ slug, person_id }),
  );
  return (
    <Dialog title={`Access to ${scope.name}`} onClose={onClose}>
      <Loaded query={grants}>
        {(all) => (
          <Stack gap="sm">
            {people.map((person) => (
              <Group key={person.id} wrap="nowrap">
                <Text component="div" size="sm" flex={1} className="prose">
                  {person.name}
                  <Aside>{describeGrant(person, all).aside}</Aside>
                </Text>
                {person.role === 'owner' ? (
                  <Aside>Always writes</Aside>
                ) : (
                  <NativeSelect
                    aria-label={`Access for ${person.name}`}
                    size="xs"
                    w={140}
                    data={optionsOf({
                      '': slug === 'publishable' ? 'Read, by default' : 'No access',
                      read: 'Read',
                      ...(person.role !== 'viewer' && { write: 'Write' }),
                    })}
                    value={describeGrant(person, all).access}
                    onChange={({ target }) => saving.mutate({ person_id: person.id, access: target.value })}
                  />
                )}
              </Group>
            ))}
            <Failure error={saving.error} />
            <Aside>A change holds at once, for their assistants too.</Aside>
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}
