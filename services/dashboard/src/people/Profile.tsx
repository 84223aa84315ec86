import { PasswordInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api } from '../api/api.js';
import { useSave } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { FormDialog } from '../ui/Dialog.js';

export default function Profile({ onClose }: { onClose: () => void }) {
  const { person, usesPasswords } = useMe();
  const form = useForm({
    initialValues: { name: person.name, current: '', password: '', again: '' },
    validate: {
      again: (again, { password }) => (again === password ? null : 'The two new passwords differ.'),
    },
  });
  const saving = useSave(api.updatePerson, onClose);
  const { name, current, password } = form.values;
  function save() {
    if (form.validate().hasErrors) return;
    saving.mutate({ id: person.id, name, ...(password && { password, current_password: current }) });
  }
  return (
    <FormDialog title="Your profile" submit="Save" saving={saving} onSubmit={save} onClose={onClose}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      {usesPasswords && (
        <>
          <PasswordInput
            label="Current password"
            description="Needed only to change it."
            autoComplete="current-password"
            required={Boolean(password)}
            {...form.getInputProps('current')}
          />
          <PasswordInput
            label="New password"
            description="At least 8 characters. Changing it signs you out everywhere else."
            autoComplete="new-password"
            {...form.getInputProps('password')}
          />
          <PasswordInput
            label="New password again"
            autoComplete="new-password"
            {...form.getInputProps('again')}
          />
        </>
      )}
    </FormDialog>
  );
}
