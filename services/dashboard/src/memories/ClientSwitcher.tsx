import { NativeSelect } from '@mantine/core';
import { BriefcaseBusiness } from 'lucide-react';
import { api } from '../api/api.js';
import { useAction } from '../api/queries.js';
import { scopeOptions, useMe } from '../session/me.js';

export function ClientSwitcher() {
  const me = useMe();
  const clients = me.scopes.filter(({ kind }) => kind === 'client');
  const switching = useAction(api.updateMe);
  if (clients.length === 0) return null;
  return (
    <NativeSelect
      aria-label="Active client"
      size="xs"
      w={180}
      leftSection={<BriefcaseBusiness />}
      data={[{ value: '', label: 'No active client' }, ...scopeOptions(clients)]}
      value={(switching.isPending ? switching.variables : me)?.active_client ?? ''}
      onChange={({ target }) => switching.mutate({ active_client: target.value || null })}
    />
  );
}
