import { Alert, Button, Group, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { type SyntheticEvent, useState } from 'react';
import { api } from '../api/api.js';
import { Copy } from '../ui/Copy.js';
import { Section } from '../ui/layout.js';
import { Failure } from '../ui/states.js';
import { count } from '../ui/words.js';

export function Verification() {
  const [earlier, setEarlier] = useState('');
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (head?: string) => api.verifyAudit({ head }),
  });
  function verify(event: SyntheticEvent) {
    event.preventDefault();
    mutate(earlier.trim() || undefined);
  }
  return (
    <Section
      title="Verification"
      hint="Each entry is chained to the one before, so one that is altered or removed shows."
    >
      <Group component="form" gap="xs" onSubmit={verify}>
        <TextInput
          aria-label="An earlier head"
          placeholder="An earlier head (optional)"
          size="xs"
          flex={1}
          maw={420}
          value={earlier}
          onChange={({ target }) => setEarlier(target.value)}
        />
        <Button type="submit" size="xs" leftSection={<ShieldCheck />} loading={isPending}>
          Verify the log
        </Button>
      </Group>
      <Failure error={error} />
      {data?.valid && (
        <Alert
          color="green"
          icon={<ShieldCheck />}
          title={`Intact: ${count(data.entries, 'entry', 'entries')} checked`}
        >
          <Group justify="space-between" gap="xs">
            Keep the head outside Vouch. Given it later, this check also shows whether the end was cut off.
            {data.head && <Copy text={data.head} label="Copy the head" />}
          </Group>
        </Alert>
      )}
      {data?.valid === false && (
        <Alert color="red" icon={<ShieldAlert />} title="The log does not verify">
          {data.first_invalid_seq === null
            ? 'It does not match the head that you gave.'
            : `Entry ${data.first_invalid_seq} was altered or removed.`}{' '}
          Compare it with a backup, and check who can reach the database.
        </Alert>
      )}
    </Section>
  );
}
