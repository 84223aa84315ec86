import { Alert, Button, EmptyState, Skeleton, Stack } from '@mantine/core';
import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasCode } from '../api/api.js';
import { plainError } from '../api/plain-errors.js';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <EmptyState
      size="sm"
      variant="light"
      icon={<Icon />}
      title={title}
      description={children}
      py={56}
      px="md"
    >
      {action && <EmptyState.Actions>{action}</EmptyState.Actions>}
    </EmptyState>
  );
}

export function Loading() {
  return (
    <Stack role="status" aria-label="Loading" gap="sm" p="md">
      {['60%', '85%', '45%'].map((width) => (
        <Skeleton key={width} height={14} width={width} />
      ))}
    </Stack>
  );
}

export function Failed({ error, retry }: { error: Error; retry: () => unknown }) {
  if (hasCode(error, 'not_found', 'forbidden'))
    return (
      <Empty icon={SearchX} title="Nothing to see here">
        {plainError(error.message)}
      </Empty>
    );
  const again = (
    <Button variant="default" onClick={() => void retry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title="This could not be loaded" action={again}>
        {plainError(error.message)}
      </Empty>
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** What was loaded stays through an outage, with any form in it, but not once it is erased or forbidden. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>) {
  if (error && (data === undefined || hasCode(error, 'not_found', 'forbidden')))
    return <Failed error={error} retry={refetch} />;
  return data === undefined ? <Loading /> : children(data);
}

export function Failure({ error }: { error: { message: string } | null | undefined }) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<CircleAlert />} p="xs">
      {plainError(error.message)}
    </Alert>
  );
}

export function ShowMore({ query }: { query: UseInfiniteQueryResult }) {
  if (!query.hasNextPage) return null;
  return (
    <>
      {query.isFetchNextPageError && <Failure error={query.error} />}
      <Button variant="default" loading={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        Show more
      </Button>
    </>
  );
}
