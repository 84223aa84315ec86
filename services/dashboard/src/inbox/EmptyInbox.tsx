import { Button } from '@mantine/core';
import { CheckCheck } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Link } from 'wouter';
import { useKeys } from '../api/queries.js';
import { Empty, Loading } from '../ui/states.js';
import classes from './inbox.module.css';

const Welcome = lazy(() => import('../agents/Welcome.js'));

export function EmptyInbox() {
  const keys = useKeys();
  if (keys.isPending) return <Loading />;
  const browse = (
    <Button component={Link} href="/memories" variant="default">
      Browse memory
    </Button>
  );
  return (
    <div className={classes.scroller}>
      {keys.data?.length === 0 ? (
        <Suspense fallback={<Loading />}>
          <Welcome />
        </Suspense>
      ) : (
        <Empty icon={CheckCheck} title="All clear" action={browse}>
          New proposals appear here as assistants make them.
        </Empty>
      )}
    </div>
  );
}
