import { Anchor, Button, Center, Paper, PasswordInput, Stack, Text, TextInput, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Me } from '#contracts';
import { queryClient } from '../api/queries.js';
import logo from '../ui/logo.svg';
import { Failure } from '../ui/states.js';
import { nextPath, signIn } from './session.js';

/** The gateway sends a reason, not a message, so that a link cannot put words on this page. */
const PROVIDER_FAILURES = new Map([
  [
    'not_invited',
    'Your account has not been invited here. Ask the owner to add your email address, or choose another workspace.',
  ],
  [
    'unverified',
    'Your provider has not verified your email address. Verify it there, or ask whoever runs Vouch.',
  ],
  ['denied', 'Your provider did not sign you in. Try again, or ask whoever runs it.'],
  ['expired', 'That sign-in took too long or was begun in another browser. Try again.'],
  ['unavailable', 'Sign-in is not working just now. Try again; if it goes on, the server log says why.'],
]);

export default function SignIn({ oidcUrl, again }: { oidcUrl: string | null; again?: Me }) {
  const reason = new URLSearchParams(location.search).get('error') ?? '';
  const form = useForm({
    initialValues: { email: again?.person.email ?? '', password: '', workspace: again?.workspace ?? '' },
  });
  const [namesWorkspace, setNamesWorkspace] = useState(false);
  const attempt = useMutation({
    mutationFn: signIn,
    onSuccess: () => queryClient.invalidateQueries(),
  });

  function submit({ email, password, workspace: typed }: typeof form.values) {
    const workspace = typed.trim().toLowerCase() || undefined;
    if (!oidcUrl) return attempt.mutate({ email, password, workspace });
    location.assign(
      `${oidcUrl}?${new URLSearchParams({ next: nextPath(location), ...(workspace && { workspace }) })}`,
    );
  }

  const providerFailure = PROVIDER_FAILURES.get(reason);
  return (
    <Center mih="100dvh" p="md" bg="var(--surface-sunken)">
      <Paper component="form" onSubmit={form.onSubmit(submit)} p="xl" w={380} radius="md" shadow="xs">
        <Stack>
          <img src={logo} alt="" width={36} height={36} />
          <div>
            <Title fz="xl">Sign in to Vouch</Title>
            <Text size="sm" c="dimmed" mt={4}>
              {again
                ? 'Your session has ended. Sign in to carry on.'
                : 'Decide what your assistants remember.'}
            </Text>
          </div>
          {!oidcUrl && (
            <>
              <TextInput
                label="Email"
                inputMode="email"
                autoComplete="username"
                autoCapitalize="none"
                required
                withAsterisk={false}
                autoFocus
                {...form.getInputProps('email')}
              />
              <PasswordInput
                label="Password"
                autoComplete="current-password"
                required
                withAsterisk={false}
                {...form.getInputProps('password')}
              />
            </>
          )}
          {namesWorkspace && (
            <TextInput
              label="Workspace"
              autoCapitalize="none"
              autoFocus
              {...form.getInputProps('workspace')}
            />
          )}
          <Failure error={attempt.error ?? (providerFailure ? { message: providerFailure } : null)} />
          <Button type="submit" loading={attempt.isPending}>
            {oidcUrl ? 'Continue with your company account' : 'Sign in'}
          </Button>
          {!namesWorkspace && (
            <Anchor
              component="button"
              type="button"
              c="dimmed"
              fz="xs"
              onClick={() => setNamesWorkspace(true)}
            >
              Choose a workspace
            </Anchor>
          )}
        </Stack>
      </Paper>
    </Center>
  );
}
