import { Badge, Button, Group, Text } from '@mantine/core';
import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Key } from '#contracts';
import { useKeys } from '../api/queries.js';
import { markOf } from '../people/names.js';
import { useMe } from '../session/me.js';
import { Aside, Page, Rows, Section } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/states.js';
import { When } from '../ui/When.js';
import { IssueKey } from './IssueKey.js';
import { Snippets } from './Snippets.js';
import { Retract, Revoke } from './withdrawals.js';

function endOf({ revoked_at, expires_at }: Key) {
  if (revoked_at) return 'Revoked';
  return expires_at && new Date(expires_at) <= new Date() ? 'Expired' : undefined;
}

export default function AgentsPage() {
  const me = useMe();
  const keys = useKeys();
  const [location, navigate] = useLocation();
  const [dialog, setDialog] = useState<{ revoke: Key } | { retract: Key | undefined }>();
  const close = () => setDialog(undefined);
  const actions = (
    <>
      {me.isOwner && (
        <Button size="xs" variant="default" onClick={() => setDialog({ retract: undefined })}>
          Retract a session
        </Button>
      )}
      <Button size="xs" component={Link} href="/agents/new" leftSection={<Plus />}>
        Issue a key
      </Button>
    </>
  );
  return (
    <Page title="Agents and keys" actions={actions}>
      <Loaded query={keys}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={KeyRound} title="No keys yet">
              Issue one key for each assistant, so that you can tell who proposed what.
            </Empty>
          ) : (
            <Section title="Keys">
              <Rows>
                {all
                  .toSorted((one, other) => Number(Boolean(endOf(one))) - Number(Boolean(endOf(other))))
                  .map((key) => (
                    <Group component="li" key={key.id} justify="space-between" gap="xs">
                      <KeySummary
                        of={key}
                        hasNamesake={all.some(({ id, name }) => name === key.name && id !== key.id)}
                      />
                      <Group gap={6}>
                        {me.isOwner && (
                          <Button
                            size="xs"
                            variant="default"
                            aria-label={`Retract all from ${key.name}`}
                            onClick={() => setDialog({ retract: key })}
                          >
                            Retract
                          </Button>
                        )}
                        {!endOf(key) && (
                          <Button
                            size="xs"
                            variant="default"
                            aria-label={`Revoke ${key.name}`}
                            onClick={() => setDialog({ revoke: key })}
                          >
                            Revoke
                          </Button>
                        )}
                      </Group>
                    </Group>
                  ))}
              </Rows>
            </Section>
          )
        }
      </Loaded>
      <Section title="Connect an assistant" hint="A new key comes with these snippets filled in.">
        <Snippets />
      </Section>
      {location === '/agents/new' && <IssueKey onClose={() => navigate('/agents', { replace: true })} />}
      {dialog && 'revoke' in dialog && <Revoke of={dialog.revoke} onClose={close} />}
      {dialog && 'retract' in dialog && <Retract of={dialog.retract} onClose={close} />}
    </Page>
  );
}

function KeySummary({ of, hasNamesake }: { of: Key; hasNamesake: boolean }) {
  const { scopeName } = useMe();
  const end = endOf(of);
  return (
    <div>
      <Group gap={8} mb={2}>
        <Text size="sm" fw={500} className="prose">
          {of.name}
        </Text>
        {hasNamesake && <Aside>{markOf(of)}</Aside>}
        <Badge color={of.trusted ? 'yellow' : 'gray'}>{of.label}</Badge>
        {of.may_erase_subjects && <Badge color="yellow">erases end users</Badge>}
        {end && <Badge color="red">{end}</Badge>}
      </Group>
      <Aside>
        For {of.person.name} · {of.scopes?.map(scopeName).join(', ') ?? 'all their scopes'}
        {of.max_sensitivity && ` · reads up to ${of.max_sensitivity}`} · issued <When time={of.created_at} />
        {of.last_used_at ? (
          <>
            {' '}
            · last used <When time={of.last_used_at} />
          </>
        ) : (
          ' · no use recorded'
        )}
        {of.expires_at && !end && (
          <>
            {' '}
            · expires <When time={of.expires_at} />
          </>
        )}
      </Aside>
    </div>
  );
}
