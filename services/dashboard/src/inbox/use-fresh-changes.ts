import { useDebouncedValue } from '@mantine/hooks';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import type { Candidate } from '#contracts';
import { api } from '../api/api.js';
import { ON_SCREEN_KEY, POLL_MS, refreshInbox } from './inbox-state.js';

const SETTLE_MS = 300;

const replacedIn = ({ replaces }: Candidate) => JSON.stringify(replaces);

/** What a proposal replaces can change while no count does, so the one on screen is read again by itself. */
export function useFreshChanges(current: Candidate | undefined) {
  const [id] = useDebouncedValue(current?.id, SETTLE_MS);
  const { data: fresh } = useQuery({
    queryKey: [...ON_SCREEN_KEY, id],
    queryFn: id ? () => api.getCandidate({ id }) : skipToken,
    refetchInterval: POLL_MS,
    gcTime: 0,
  });
  const refreshIfOutdated = useEffectEvent(() => {
    if (fresh && fresh.id === current?.id && replacedIn(fresh) !== replacedIn(current)) refreshInbox();
  });
  useEffect(() => refreshIfOutdated(), [fresh]);
}
