import { NativeSelect, PasswordInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Person, Role } from '#contracts';
import { api } from '../api/api.js';
import { useSave } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { FormDialog } from '../ui/Dialog.js';
import { optionsOf, ROLE_NAMES } from '../ui/words.js';

const ROLES: Record<Role, string> = {
  owner: 'Reads and writes everything, and manages the workspace.',
  editor: 'Writes and reviews, and reads sensitive and internal memories.',
  va: 'Writes and reviews, and reads only open memories.',
  viewer: 'Reads open memories and never writes.',
};

export function PersonForm({ person, onClose }: { person?: Person; onClose: () => void }) {
  const { usesPasswords, person: self } = useMe();
  const isSelf = person?.id === self.id;
  const form = useForm({
    initialValues: {
      name: person?.name ?? '',
      email: person?.email ?? '',
      role: person?.role ?? 'editor',
      password: '',
    },
  });
  const saving = useSave((values: typeof form.values) => {
    if (!person) return api.addPerson({ ...values, password: values.password || undefined });
    const changes = Object.entries(values).filter(([field]) => form.isDirty(field));
    return api.updatePerson({ id: person.id, ...Object.fromEntries(changes) });
  }, onClose);
  return (
    <FormDialog
      title={person ? `Edit ${person.name}` : 'Add a person'}
      submit={person ? 'Save' : 'Add'}
      saving={saving}
      onSubmit={() => saving.mutate(form.values)}
      onClose={onClose}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label="Email"
        inputMode="email"
        autoComplete="off"
        required
        {...form.getInputProps('email')}
      />
      <NativeSelect
        label="Role"
        description={ROLES[form.values.role]}
        data={optionsOf(ROLE_NAMES)}
        {...form.getInputProps('role')}
      />
      {usesPasswords && !isSelf ? (
        <PasswordInput
          label={person ? 'New password' : 'Password'}
          description={
            person
              ? 'Leave it empty to keep the present one. A new one also lifts a lock-out.'
              : 'At least 8 characters. Vouch sends no email, so pass it on yourself.'
          }
          autoComplete="new-password"
          required={!person}
          {...form.getInputProps('password')}
        />
      ) : (
        <Text size="sm" c="dimmed">
          {usesPasswords
            ? 'Change your own password in your profile.'
            : 'They sign in with the company account that has this address.'}
        </Text>
      )}
    </FormDialog>
  );
}

export function RemovePerson({ person, onClose }: { person: Person; onClose: () => void }) {
  const removing = useSave(api.removePerson, onClose);
  return (
    <FormDialog
      title={`Remove ${person.name}?`}
      submit="Remove"
      danger
      saving={removing}
      onSubmit={() => removing.mutate({ id: person.id })}
      onClose={onClose}
    >
      They and their keys are refused from the next request on. The memories that they wrote stay.
    </FormDialog>
  );
}
