import {
  MutationCache,
  QueryCache,
  QueryClient,
  type QueryKey,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Memory, Page } from '#contracts';
import { notifyFailure } from './notify.js';
import { api, hasCode } from './api.js';

export const LARGEST_PAGE = 200;
export const SESSION_KEY = ['session'];

/** The session has ended, or the role or grants are no longer those that the page offers actions for. */
function noticeChangedSession(error: Error) {
  if (hasCode(error, 'unauthenticated', 'forbidden'))
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] === SESSION_KEY[0] || noticeChangedSession(error),
  }),
  mutationCache: new MutationCache({ onError: noticeChangedSession }),
  defaultOptions: {
    // Vouch is often on this machine or network, where being "offline" says nothing.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && hasCode(error, 'unavailable'),
    },
    mutations: { networkMode: 'always' },
  },
});

/** A list that grows by "Show more". */
export function usePages<Answer extends Page<unknown>>(
  queryKey: QueryKey,
  fetchPage: (cursor: string | undefined) => Promise<Answer>,
  pollMs?: (items: Answer['items']) => number,
) {
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => fetchPage(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    refetchInterval: ({ state }) => pollMs?.(state.data?.pages.flatMap((page) => page.items) ?? []),
  });
  const items = useMemo(
    (): Answer['items'] => query.data?.pages.flatMap((page) => page.items) ?? [],
    [query.data],
  );
  return { query, items };
}

export async function allItems<Item>(list: AsyncIterable<Item>) {
  const items: Item[] = [];
  for await (const item of list) items.push(item);
  return items;
}

const rereadScreen = () =>
  void queryClient.invalidateQueries({ predicate: (query) => query.queryKey[0] !== 'inbox' });

/** A change, after which whatever is on screen is read again. A form shows its `error` itself. */
export function useSave<Input, Answer>(
  save: (input: Input) => Promise<Answer>,
  onSaved?: (answer: Answer, input: Input) => void,
  onError?: (error: Error) => void,
) {
  return useMutation({
    mutationFn: (input: Input) => save(input),
    onSuccess(answer, input) {
      onSaved?.(answer, input);
      rereadScreen();
    },
    onError(error) {
      onError?.(error);
      if (hasCode(error, 'conflict')) rereadScreen();
    },
  });
}

/** A change made by one press, with no form to show a failure in. */
export const useAction = <Input, Answer>(
  save: (input: Input) => Promise<Answer>,
  onSaved?: (answer: Answer, input: Input) => void,
) => useSave(save, onSaved, (error) => notifyFailure(error));

export const memoryQuery = (id: string) => ({
  queryKey: ['memory', id],
  queryFn: () => api.getMemory({ id }),
});

/** At once, so that the next press names the version that this change made. */
export const showMemory = (memory: Memory) =>
  void queryClient.setQueryData(memoryQuery(memory.id).queryKey, memory);

export const useKeys = () =>
  useQuery({ queryKey: ['keys'], queryFn: () => allItems(api.listKeys({ limit: LARGEST_PAGE })) });

export const usePeople = (enabled = true) =>
  useQuery({
    queryKey: ['people'],
    queryFn: () => allItems(api.listPeople({ limit: LARGEST_PAGE })),
    enabled,
  });
