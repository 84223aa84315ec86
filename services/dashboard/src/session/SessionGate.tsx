import { Center, Loader, Modal } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect, useMemo, useRef, useState } from 'react';
import type { Me } from '#contracts';
import { queryClient, SESSION_KEY } from '../api/queries.js';
import { Failed } from '../ui/states.js';
import { SignedIn } from './me.js';
import { nextPath, readSession } from './session.js';

const SignIn = lazy(() => import('./SignIn.js'));

const ACCESS_POLL_MS = 10_000;

const waiting = (
  <Center h="100dvh" role="status" aria-label="Loading">
    <Loader size="sm" color="gray" />
  </Center>
);

/** What is on screen was read under the old role and grants. */
function useRereadOnNewAccess(me: Me | undefined) {
  const access = me && JSON.stringify([me.person.role, me.scopes.map(({ id, access }) => [id, access])]);
  const readUnder = useRef(access);
  useEffect(() => {
    if (readUnder.current && readUnder.current !== access) void queryClient.invalidateQueries();
    readUnder.current = access;
  }, [access]);
}

export function SessionGate({ children }: { children: ReactNode }) {
  const { data, error, refetch } = useQuery({
    queryKey: SESSION_KEY,
    queryFn: readSession,
    refetchInterval: ({ state }) => (state.data?.me ? ACCESS_POLL_MS : false),
  });
  // When a session ends, the pages stay mounted under the sign-in, so that what was typed is still there after it.
  const [me, setMe] = useState<Me>();
  const someoneElse = Boolean(me && data?.me && data.me.person.id !== me.person.id);
  if (data?.me && data.me !== me && !someoneElse) setMe(data.me);
  const leaving = someoneElse || Boolean(me && location.pathname === '/sign-in');
  useEffect(() => {
    if (leaving) location.replace(location.origin + nextPath(location));
  }, [leaving]);

  useRereadOnNewAccess(me);

  const usesPasswords = !data?.oidcUrl;
  const signedIn = useMemo(() => (me ? { me, usesPasswords } : null), [me, usesPasswords]);
  if (!data) return error ? <Failed error={error} retry={refetch} /> : waiting;
  if (leaving) return waiting;
  const signIn = (
    <Suspense fallback={waiting}>
      <SignIn oidcUrl={data.oidcUrl} again={me} />
    </Suspense>
  );
  if (!signedIn) return <main>{signIn}</main>;
  return (
    <SignedIn value={signedIn}>
      <div hidden={!data.me}>{children}</div>
      {!data.me && (
        <Modal.Root
          opened
          fullScreen
          lockScroll={false}
          zIndex={350}
          closeOnEscape={false}
          onClose={() => undefined}
        >
          <Modal.Content aria-label="Sign in again">{signIn}</Modal.Content>
        </Modal.Root>
      )}
    </SignedIn>
  );
}
