import { useWindowEvent } from '@mantine/hooks';
import { skipToken, useQueries, useQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useSyncExternalStore } from 'react';
import { useRoute } from 'wouter';
import type { Candidate } from '#contracts';
import { api } from '../api/api.js';
import { LARGEST_PAGE, memoryQuery, queryClient, usePages } from '../api/queries.js';
import { notifyFailure } from '../api/notify.js';
import { plainError } from '../api/plain-errors.js';
import { useUnsent } from '../session/unsent.js';
import { count } from '../ui/words.js';
import type { Draft } from './changes.js';
import { ReviewQueue } from './review-queue.js';

export const POLL_MS = 5000;
export const ON_SCREEN_KEY = ['proposal on screen'];
/** The rest arrive as these are cleared. */
const MOST_PAGES = 10;

export const refreshInbox = () => void queryClient.invalidateQueries({ queryKey: ['inbox'] });

export const reviews = new ReviewQueue({
  async send(items, leaving) {
    const answers = await api.reviewCandidates({ items }, { keepalive: leaving });
    // The next proposal may now replace what was just approved.
    if (!leaving) void queryClient.invalidateQueries({ queryKey: ON_SCREEN_KEY });
    return answers.items.map((answer) => ('code' in answer ? answer : undefined));
  },
  failed(failures) {
    const reasons = new Set(failures.map(({ detail }) => plainError(detail)));
    notifyFailure(
      { message: [...reasons].slice(0, 3).join(' ') },
      `${count(failures.length, 'review')} did not go through`,
    );
    refreshInbox();
  },
});

export const useCandidate = (id: string | undefined) =>
  useQuery({
    queryKey: ['inbox', 'one', id],
    queryFn: id ? () => api.getCandidate({ id }) : skipToken,
    gcTime: 0,
  });

/** `already_known` does not say who reads a memory, which must be known before it is superseded. */
export const useKnownMemories = ({ already_known }: Candidate) =>
  useQueries({ queries: already_known.map(({ memory_id }) => memoryQuery(memory_id)) }).flatMap(
    ({ data }) => data ?? [],
  );

export const useDrafts = () => useUnsent<Record<string, Draft>>('reviews');

function useInboxState() {
  const { query, items } = usePages(['inbox'], (cursor) =>
    api.listCandidates({ limit: LARGEST_PAGE, cursor }),
  );
  const { data, error, refetch, fetchNextPage, hasNextPage, isFetching } = query;
  const wantsMore = hasNextPage && !isFetching && !error && (data?.pages.length ?? 0) < MOST_PAGES;
  useEffect(() => {
    if (wantsMore) void fetchNextPage();
  }, [wantsMore, fetchNextPage, data]);

  // The counts are cheap to poll, and the list is read again only when they move.
  const { data: pulse } = useQuery({
    queryKey: ['pulse'],
    queryFn: () => api.getOverview({ days: 1 }),
    refetchInterval: POLL_MS,
  });
  const seen = useRef(pulse);
  useEffect(() => {
    if (!pulse || isFetching) return;
    const moved = seen.current ? seen.current !== pulse : !hasNextPage && pulse.waiting !== items.length;
    seen.current = pulse;
    if (moved) refreshInbox();
  }, [pulse, isFetching, hasNextPage, items]);

  // A link may be to a proposal that is newer than the list, or beyond the pages loaded.
  const linkedId = useRoute('/inbox/:id')[1]?.id;
  const linked = useCandidate(items.some(({ id }) => id === linkedId) ? undefined : linkedId).data;

  // A draft goes with its proposal, whose text a rejection erases.
  const [, updateDrafts] = useDrafts();
  const isWhole = data !== undefined && !hasNextPage && !isFetching;
  useEffect(() => {
    if (!isWhole) return;
    const waiting = new Set([linked?.status === 'pending_review' && linked.id, ...items.map(({ id }) => id)]);
    updateDrafts((all) => Object.fromEntries(Object.entries(all).filter(([id]) => waiting.has(id))));
  }, [isWhole, items, linked, updateDrafts]);

  const { decided } = useSyncExternalStore(reviews.subscribe, reviews.snapshot);
  const unloaded = hasNextPage ? Math.max(0, (pulse?.waiting ?? 0) - items.length) : 0;
  return useMemo(() => {
    const all = linked?.status === 'pending_review' ? [linked, ...items] : items;
    const candidates = all.filter(({ id }) => !decided.has(id));
    return { query: { data, error, refetch }, candidates, waiting: candidates.length + unloaded };
  }, [data, error, refetch, items, linked, decided, unloaded]);
}

const Inbox = createContext<ReturnType<typeof useInboxState> | null>(null);

/** Above every page, so that the count stays live and a held rejection outlasts a change of page. */
export function InboxProvider({ children }: { children: ReactNode }) {
  useWindowEvent('pagehide', () => void reviews.flush());
  return <Inbox value={useInboxState()}>{children}</Inbox>;
}

export function useInbox() {
  const inbox = use(Inbox);
  if (!inbox) throw new Error('The inbox is not loaded.');
  return inbox;
}
