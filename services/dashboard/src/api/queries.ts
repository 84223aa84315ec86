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
import type { Page } from '#contracts';
import { notifyFailure } from './notify.js';
import { api, hasCode } from './api.js';

export const LARGEST_PAGE = 200;
export const SESSION_KEY = ['session'];

function noticeEndedSession(error: Error) {
  if (hasCode(error, 'unauthenticated')) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeEndedSession }),
  mutationCache: new MutationCache({ onError: noticeEndedSession }),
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
) {
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => fetchPage(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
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
      void queryClient.invalidateQueries({ predicate: (query) => query.queryKey[0] !== 'inbox' });
    },
    onError,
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

export const useKeys = () =>
  useQuery({ queryKey: ['keys'], queryFn: () => allItems(api.listKeys({ limit: LARGEST_PAGE })) });

export const usePeople = (enabled = true) =>
  useQuery({
    queryKey: ['people'],
    queryFn: () => allItems(api.listPeople({ limit: LARGEST_PAGE })),
    enabled,
  });
