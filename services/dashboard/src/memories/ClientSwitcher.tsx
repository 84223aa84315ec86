import { NativeSelect } from '@mantine/core';
import { BriefcaseBusiness } from 'lucide-react';
import { useSearchParams } from 'wouter';
import { api } from '../api/api.js';
import { queryClient, SESSION_KEY, useAction } from '../api/queries.js';
import { scopeOptions, useMe } from '../session/me.js';
import type { Session } from '../session/session.js';

export function ClientSwitcher() {
  const me = useMe();
  const clients = me.scopes.filter(({ kind }) => kind === 'client');
  const [, setParameters] = useSearchParams();
  const switching = useAction(api.updateMe, (switched) => {
    queryClient.setQueryData<Session>(SESSION_KEY, (session) => session && { ...session, me: switched });
    // A scope filter would keep the list, and the next note, with the client before.
    const filters = new URLSearchParams(location.search);
    filters.delete('scope');
    if (location.pathname === '/memories') setParameters(filters, { replace: true });
  });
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
