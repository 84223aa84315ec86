import { NativeSelect, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { Key } from '#contracts';
import { api } from '../api/api.js';
import { useSave } from '../api/queries.js';
import { useNames } from '../people/names.js';
import { FormDialog } from '../ui/Dialog.js';
import { notify } from '../api/notify.js';
import { count } from '../ui/words.js';

export function Revoke({ of, onClose }: { of: Key; onClose: () => void }) {
  const revoking = useSave(api.revokeKey, onClose);
  return (
    <FormDialog
      title={`Revoke ${of.name}?`}
      submit="Revoke"
      danger
      saving={revoking}
      onSubmit={() => revoking.mutate({ id: of.id })}
      onClose={onClose}
    >
      The key is refused from its next request on. What it has proposed or stored stays.
    </FormDialog>
  );
}

/** All that came from a key or, without one, from a session that is typed in. */
export function Retract({ of, onClose }: { of?: Key; onClose: () => void }) {
  const [session_id, setSessionId] = useState('');
  const [sender, setSender] = useState('');
  const names = useNames();
  const whose = sender ? { [names.isKey(sender) ? 'key_id' : 'person_id']: sender } : {};
  const retracting = useSave(api.retract, ({ hidden, reverted, rejected, cancelled }) => {
    notify(
      `${count(hidden, 'memory', 'memories')} hidden, ${count(reverted, 'memory', 'memories')} reverted, ${count(rejected, 'proposal')} rejected, ${count(cancelled, 'source')} cancelled.`,
    );
    onClose();
  });
  return (
    <FormDialog
      title={`Retract all from ${of?.name ?? 'a session'}?`}
      submit="Retract"
      danger
      saving={retracting}
      onSubmit={() => retracting.mutate(of ? { key_id: of.id } : { session_id, ...whose })}
      onClose={onClose}
    >
      Its memories are hidden, its changes to others reverted, its waiting proposals rejected and its queued
      sources cancelled.
      {of && !of.revoked_at && ' The key itself goes on working until you revoke it.'}
      {!of && (
        <TextInput
          label="Session"
          description="As a memory's provenance shows it."
          required
          data-autofocus
          value={session_id}
          onChange={({ target }) => setSessionId(target.value)}
        />
      )}
      {!of && (
        <NativeSelect
          label="Whose"
          description="Needed if several keys or people have used that id."
          data={[{ value: '', label: 'Whoever used it' }, ...names.options]}
          value={sender}
          onChange={({ target }) => setSender(target.value)}
        />
      )}
    </FormDialog>
  );
}
