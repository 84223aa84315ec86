import { Alert, Button, Group, NativeSelect, SegmentedControl, TagsInput, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Check, Eye, EyeOff, Pencil, ShieldCheck, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { Changed, Memory, Proposed, Tier } from '#contracts';
import { api } from '../api/api.js';
import { showMemory, useAction, useSave } from '../api/queries.js';
import { scopeOptions, useMe } from '../session/me.js';
import { DayInput } from '../ui/DayInput.js';
import { FormDialog } from '../ui/Dialog.js';
import { Aside } from '../ui/layout.js';
import { notify, warn } from '../api/notify.js';
import { optionsOf, SENSITIVITY_NAMES, TYPE_NAMES } from '../ui/words.js';

const CHANGES = {
  complete: { name: 'Mark done', icon: Check, send: api.completeMemory, done: 'Marked as done.' },
  reopen: { name: 'Reopen', icon: Undo2, send: api.reopenMemory, done: 'It is open again.' },
  clear: {
    name: 'Clear the flag',
    icon: ShieldCheck,
    send: api.clearFlag,
    done: 'Assistants can recall it again.',
  },
  hide: {
    name: 'Hide',
    icon: EyeOff,
    send: api.hideMemory,
    done: 'Hidden from all recall. You can restore it.',
  },
  restore: { name: 'Restore', icon: Eye, send: api.restoreMemory, done: 'Restored.' },
};

const TIERS = {
  hot: 'In every context, whatever the topic.',
  warm: 'Recalled when it is relevant.',
  cold: 'Long unused, so recalled after warm ones.',
};

export function ChangeButton({ memory, change }: { memory: Memory; change: keyof typeof CHANGES }) {
  const { name, icon: Icon, send, done } = CHANGES[change];
  const action = useAction(
    ({ id, version }: Memory): Promise<Changed | Proposed> => send({ id, version }),
    (answer) => {
      if ('memory' in answer) showMemory(answer.memory);
      notify(done);
    },
  );
  return (
    <Button
      size="xs"
      variant="default"
      leftSection={<Icon />}
      loading={action.isPending}
      onClick={() => action.mutate(memory)}
    >
      {name}
    </Button>
  );
}

export function MemoryActions({ memory }: { memory: Memory }) {
  const { isOwner } = useMe();
  const [dialog, setDialog] = useState<'edit' | 'erase'>();
  const close = () => setDialog(undefined);
  const { is_current, type, completed_at, flags } = memory;
  return (
    <Group gap={8} mt={4}>
      {is_current && (
        <Button size="xs" variant="default" leftSection={<Pencil />} onClick={() => setDialog('edit')}>
          Edit
        </Button>
      )}
      {is_current && (type === 'commitment' || completed_at) && (
        <ChangeButton memory={memory} change={completed_at ? 'reopen' : 'complete'} />
      )}
      {is_current && flags.includes('injection') && <ChangeButton memory={memory} change="clear" />}
      <ChangeButton memory={memory} change={is_current ? 'hide' : 'restore'} />
      {isOwner && (
        <Button
          size="xs"
          variant="subtle"
          color="red"
          leftSection={<Trash2 />}
          onClick={() => setDialog('erase')}
        >
          Erase
        </Button>
      )}
      {dialog === 'edit' && <EditDialog memory={memory} onClose={close} />}
      {dialog === 'erase' && <EraseDialog memory={memory} onClose={close} />}
    </Group>
  );
}

export function TierControl({ memory }: { memory: Memory }) {
  const action = useAction(api.editMemory, showMemory);
  return (
    <>
      <SegmentedControl
        aria-label="Tier"
        size="xs"
        mb={4}
        data={optionsOf({ hot: 'Hot', warm: 'Warm', cold: 'Cold' })}
        value={memory.tier}
        onChange={(tier) => action.mutate({ id: memory.id, version: memory.version, tier: tier as Tier })}
      />
      <Aside>{TIERS[memory.tier]}</Aside>
    </>
  );
}

function EditDialog({ memory, onClose }: { memory: Memory; onClose: () => void }) {
  const me = useMe();
  const { role } = me.person;
  const { id, content, type, tags, sensitivity, scope, due_at, expires_at } = memory;
  const form = useForm({ initialValues: { content, type, tags, sensitivity, scope, due_at, expires_at } });
  const [version, setVersion] = useState(memory.version);
  const saving = useSave(api.editMemory, (saved) => {
    showMemory(saved);
    if (me.max_sensitivity === 'open' && saved.sensitivity !== 'open')
      warn(
        `The edit is saved, but it made the memory ${saved.sensitivity}, so only owners and editors can read it now.`,
      );
    onClose();
  });
  function keepEdit() {
    setVersion(memory.version);
    saving.reset();
  }
  function save() {
    // Only what changed is sent: a sensitivity that is named counts as an explicit choice.
    const changes = Object.entries(form.values).filter(([field]) => form.isDirty(field));
    if (changes.length === 0) onClose();
    else saving.mutate({ id, version, ...Object.fromEntries(changes) });
  }
  return (
    <FormDialog title="Edit this memory" submit="Save" saving={saving} onSubmit={save} onClose={onClose}>
      {memory.version !== version && <ChangedMeanwhile memory={memory} onSeen={keepEdit} />}
      <Textarea
        label="Wording"
        autosize
        minRows={3}
        maxRows={14}
        dir="auto"
        data-autofocus
        {...form.getInputProps('content')}
      />
      <Group grow>
        <NativeSelect label="Type" data={optionsOf(TYPE_NAMES)} {...form.getInputProps('type')} />
        {(role === 'owner' || role === 'editor') && (
          <NativeSelect
            label="Sensitivity"
            data={optionsOf(SENSITIVITY_NAMES)}
            {...form.getInputProps('sensitivity')}
          />
        )}
      </Group>
      <Group grow>
        {(form.values.type === 'commitment' || due_at) && (
          <DayInput
            label="Due"
            value={form.values.due_at}
            onChange={(time) => form.setFieldValue('due_at', time)}
          />
        )}
        <DayInput
          label="Expires after"
          value={form.values.expires_at}
          onChange={(time) => form.setFieldValue('expires_at', time)}
        />
      </Group>
      <NativeSelect
        label="Scope"
        description={form.isDirty('scope') && 'Those who read that scope will read it from now on.'}
        data={scopeOptions(me.writable)}
        {...form.getInputProps('scope')}
      />
      <TagsInput label="Tags" placeholder="Type one and press Enter" {...form.getInputProps('tags')} />
    </FormDialog>
  );
}

function ChangedMeanwhile({ memory, onSeen }: { memory: Memory; onSeen: () => void }) {
  const { scopeName } = useMe();
  const facts = [
    TYPE_NAMES[memory.type],
    scopeName(memory.scope),
    memory.sensitivity,
    ...memory.tags.map((tag) => `#${tag}`),
  ];
  return (
    <Alert color="yellow" title="This memory changed while you were editing. It now says:" p="sm">
      <div className="prose">{memory.content}</div>
      <Aside>{facts.join(' · ')}</Aside>
      <Button size="xs" variant="default" mt="xs" onClick={onSeen}>
        Go on with my edit
      </Button>
    </Alert>
  );
}

function EraseDialog({ memory, onClose }: { memory: Memory; onClose: () => void }) {
  const [, navigate] = useLocation();
  const erasing = useSave(api.eraseMemory, () => {
    notify('Erased.');
    navigate('/memories', { replace: true });
  });
  return (
    <FormDialog
      title="Erase this memory?"
      submit="Erase for good"
      danger
      saving={erasing}
      onSubmit={() => erasing.mutate({ id: memory.id })}
      onClose={onClose}
    >
      Its text, history and evidence are removed and cannot be brought back. To take it out of recall and keep
      the record, hide it instead.
    </FormDialog>
  );
}
