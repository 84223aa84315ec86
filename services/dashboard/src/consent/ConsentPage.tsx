import {
  Alert,
  Button,
  Center,
  Group,
  List,
  MultiSelect,
  NativeSelect,
  Paper,
  Stack,
  Text,
  Title,
} from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ConsentRequest, Sensitivity } from '#contracts';
import { READS } from '../agents/reads.js';
import { askGateway } from '../api/api.js';
import { scopeOptions, useMe } from '../session/me.js';
import logo from '../ui/logo.svg';
import { Failure, Loading } from '../ui/states.js';
import { optionsOf } from '../ui/words.js';

const endpoint = () => `/oauth/consent${location.search}`;

/** Where an MCP client sends a person to ask for a key. */
export default function ConsentPage() {
  const { data, error } = useQuery({
    queryKey: ['consent'],
    queryFn: () => askGateway<ConsentRequest>('GET', endpoint()),
  });
  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--surface-sunken)">
      <Paper p="xl" w={460} miw={0} radius="md" shadow="xs">
        <Stack>
          <img src={logo} alt="" width={36} height={36} />
          {data && <Consent asked={data} />}
          {!data && !error && <Loading />}
          {!data && error && (
            <>
              <Title fz="xl">This application cannot connect</Title>
              <Failure error={error} />
              <Text size="sm" c="dimmed">
                It was given nothing. Remove Vouch from the application and add it again.
              </Text>
            </>
          )}
        </Stack>
      </Paper>
    </Center>
  );
}

function Consent({ asked }: { asked: ConsentRequest }) {
  const me = useMe();
  const [scopes, setScopes] = useState<string[]>([]);
  const [reads, setReads] = useState('');
  const deciding = useMutation({
    mutationFn: (allow: boolean) =>
      askGateway<{ redirect_to: string }>('POST', endpoint(), {
        allow,
        scopes: scopes.length > 0 ? scopes : undefined,
        max_sensitivity: (reads || undefined) as Sensitivity | undefined,
      }),
    onSuccess: ({ redirect_to }) => location.assign(redirect_to),
  });

  if (deciding.isSuccess) return <Title fz="xl">You can go back to the application</Title>;
  return (
    <>
      <div className="prose">
        <Title fz="xl">
          Connect “<bdi>{asked.client_name}</bdi>” to Vouch?
        </Title>
        <Text size="sm" c="dimmed" mt={4}>
          It would act for {me.person.email} in {me.workspace}.
        </Text>
      </div>
      <Alert color="yellow" p="xs" className="prose">
        Access goes to {asked.local && 'a program on this computer, at '}
        <b>{asked.redirect_host}</b>. The application chose its own name, so go on only if you began this and
        expect that address.
      </Alert>
      <List size="sm" spacing={4}>
        <List.Item>It can read the memories that you allow below.</List.Item>
        <List.Item>Whatever it saves is a proposal, until a person approves it.</List.Item>
        <List.Item>You can revoke it at any time, under Agents.</List.Item>
      </List>
      <MultiSelect
        label="Scopes"
        placeholder={scopes.length > 0 ? undefined : 'All of yours, now and later'}
        searchable
        data={scopeOptions(me.scopes)}
        value={scopes}
        onChange={setScopes}
      />
      <NativeSelect
        label="May read"
        data={optionsOf({ ...READS, '': 'All that you may' })}
        value={reads}
        onChange={(event) => setReads(event.currentTarget.value)}
      />
      <Failure error={deciding.error} />
      <Group grow>
        <Button variant="default" disabled={deciding.isPending} onClick={() => deciding.mutate(false)}>
          Deny
        </Button>
        <Button disabled={deciding.isPending} onClick={() => deciding.mutate(true)}>
          Allow
        </Button>
      </Group>
    </>
  );
}
