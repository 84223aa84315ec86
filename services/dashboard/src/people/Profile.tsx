import { PasswordInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/api.js';
import { useSave } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { FormDialog } from '../ui/Dialog.js';

export default function Profile({ onClose }: { onClose: () => void }) {
  const { person, usesPasswords } = useMe();
  const form = useForm({ initialValues: { name: person.name, password: '' } });
  const saving = useSave(api.updatePerson, onClose);
  const save = () =>
    saving.mutate({ id: person.id, name: form.values.name, password: form.values.password || undefined });
  return (
    <FormDialog title="Your profile" submit="Save" saving={saving} onSubmit={save} onClose={onClose}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      {usesPasswords && (
        <PasswordInput
          label="New password"
          description="Changing it signs you out everywhere else."
          autoComplete="new-password"
          {...form.getInputProps('password')}
        />
      )}
    </FormDialog>
  );
}
