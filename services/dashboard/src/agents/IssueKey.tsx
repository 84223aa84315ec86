import {
  Alert,
  Button,
  Checkbox,
  Code,
  Group,
  MultiSelect,
  NativeSelect,
  Stack,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { useQuery } from '@tanstack/react-query';
import type { Scope, Sensitivity, TrustedFor } from '#contracts';
import { api } from '../api/api.js';
import { allItems, LARGEST_PAGE, usePeople, useSave } from '../api/queries.js';
import { scopeOptions, useMe } from '../session/me.js';
import { Copy } from '../ui/Copy.js';
import { Dialog, FormDialog } from '../ui/Dialog.js';
import { daysFromNow, optionsOf } from '../ui/words.js';
import { READS } from './reads.js';
import { Snippets, trialFor, type Trial } from './Snippets.js';

const LIFETIMES = [
  { value: '', label: 'Never' },
  ...[1, 7, 30, 90, 365].map((days) => ({
    value: String(days),
    label: days === 1 ? 'In a day' : `In ${days} days`,
  })),
];

const TRUST = {
  '': { label: 'Nothing: proposes for review', effect: 'What it saves waits for a person.' },
  subjects: {
    label: 'End users: writes about them without review',
    effect:
      'Unflagged text about one end user goes straight in, for that user alone. The rest waits for a person.',
  },
  everything: {
    label: 'Everything: writes without review',
    effect: 'What it saves goes straight into memory. Meant for systems that you control.',
  },
};

/** The scopes of the person whom the key is to act for. */
function useScopesOf(person_id: string): Scope[] {
  const me = useMe();
  const isMine = person_id === me.person.id;
  const { data = [] } = useQuery({
    queryKey: ['scopes', 'of', person_id],
    queryFn: () => allItems(api.listScopes({ person_id, limit: LARGEST_PAGE })),
    enabled: !isMine,
  });
  return isMine ? me.scopes : data.map((scope) => ({ ...scope, name: me.scopeName(scope.slug) }));
}

export function IssueKey({ onClose }: { onClose: () => void }) {
  const me = useMe();
  const people = usePeople(me.isOwner).data ?? [me.person];
  const form = useForm({
    initialValues: {
      name: '',
      person_id: me.person.id,
      scopes: [] as string[],
      reads: '',
      days: '',
      trusted_for: '' as TrustedFor | '',
      may_erase_subjects: false,
    },
  });
  const offered = useScopesOf(form.values.person_id);
  form.watch('person_id', () => form.setFieldValue('scopes', []));
  const issuing = useSave(api.issueKey);
  function issue() {
    const { name, person_id, scopes, reads, days, trusted_for, may_erase_subjects } = form.values;
    issuing.mutate({
      name,
      scopes: scopes.length > 0 ? scopes : undefined,
      max_sensitivity: (reads || undefined) as Sensitivity | undefined,
      expires_at: days ? daysFromNow(Number(days)) : undefined,
      ...(me.isOwner && { person_id, trusted_for: trusted_for || undefined, may_erase_subjects }),
    });
  }

  const secret = issuing.data?.secret;
  if (secret) {
    const narrowedTo = issuing.data?.scopes;
    const covered = offered.filter(({ slug }) => narrowedTo?.includes(slug) ?? true);
    return (
      <Secret
        name={form.values.name}
        secret={secret}
        trial={trialFor(covered, Boolean(narrowedTo))}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog
      title="Issue a key"
      submit="Issue the key"
      saving={issuing}
      onSubmit={issue}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="Shown beside everything it proposes."
        placeholder="Claude"
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      {me.isOwner && (
        <NativeSelect
          label="Acts for"
          data={people.map(({ id, name }) => ({ value: id, label: name }))}
          {...form.getInputProps('person_id')}
        />
      )}
      <MultiSelect
        label="Scopes"
        placeholder={form.values.scopes.length > 0 ? undefined : "All of its person's"}
        searchable
        data={scopeOptions(offered)}
        {...form.getInputProps('scopes')}
      />
      <Group grow>
        <NativeSelect label="May read" data={optionsOf(READS)} {...form.getInputProps('reads')} />
        <NativeSelect label="Expires" data={LIFETIMES} {...form.getInputProps('days')} />
      </Group>
      {me.isOwner && (
        <>
          <NativeSelect
            label="Trusted for"
            description={TRUST[form.values.trusted_for].effect}
            data={Object.entries(TRUST).map(([value, { label }]) => ({ value, label }))}
            {...form.getInputProps('trusted_for')}
          />
          <Checkbox
            label="May erase end users"
            description="Everything about one end user, in the scopes that it writes. That cannot be undone."
            {...form.getInputProps('may_erase_subjects', { type: 'checkbox' })}
          />
        </>
      )}
    </FormDialog>
  );
}

interface SecretProps {
  name: string;
  secret: string;
  trial: Trial;
  onClose: () => void;
}

/** Copy has the focus, so the Enter that issued the key, pressed twice, copies it and does not close the dialog. */
function Secret({ name, secret, trial, onClose }: SecretProps) {
  return (
    <Dialog title={`The key for ${name}`} size={640} closeOnClickOutside={false} onClose={onClose}>
      <Stack>
        <Alert color="yellow" p="xs">
          Copy it now. It is shown only this once.
        </Alert>
        <Group wrap="nowrap" gap="xs">
          <Code flex={1} p={7} className="prose">
            {secret}
          </Code>
          <Copy text={secret} label="Copy the key" focused />
        </Group>
        <Snippets secret={secret} trial={trial} />
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}
