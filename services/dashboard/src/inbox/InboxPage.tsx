import { Badge, Button } from '@mantine/core';
import { ListFilter } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useSearchParams } from 'wouter';
import { PageHeader } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/states.js';
import { ActionBar } from './ActionBar.js';
import { BulkApproval } from './BulkApproval.js';
import { Detail } from './Detail.js';
import { EmptyInbox } from './EmptyInbox.js';
import { useInbox } from './inbox-state.js';
import classes from './inbox.module.css';
import { InboxFilter, passes } from './InboxFilter.js';
import { ScopePicker, SupersedePicker } from './pickers.js';
import { ProposalList } from './ProposalList.js';
import { useFreshChanges } from './use-fresh-changes.js';
import { useTriageKeys } from './use-triage-keys.js';
import { useTriage } from './use-triage.js';

export function InboxPage() {
  const { query, candidates, waiting } = useInbox();
  const [parameters, setParameters] = useSearchParams();
  const source = parameters.get('source');
  const [filter, setFilter] = useState(source ? `source:${source}` : '');
  const triage = useTriage(
    useMemo(() => candidates.filter((one) => passes(filter, one)), [candidates, filter]),
  );
  useTriageKeys(triage);
  const { order, onePane, linkedId, doing, current, selected, plan } = triage;
  useFreshChanges(current);

  function refilter(next: string) {
    setFilter(next);
    if (source) setParameters({}, { replace: true });
    triage.goTo(undefined);
  }

  const showsDetail = Boolean(linkedId) || (!onePane && order.length > 0);
  const showAll = (
    <Button variant="default" onClick={() => refilter('')}>
      Show all proposals
    </Button>
  );
  return (
    <div className={showsDetail ? classes.inbox : classes.pane}>
      {!(onePane && linkedId) && (
        <div className={classes.pane}>
          <PageHeader
            title="Inbox"
            beside={query.data && <Badge role="status">{waiting.toLocaleString('en')} waiting</Badge>}
            actions={
              candidates.length > 0 && (
                <InboxFilter candidates={candidates} value={filter} onChange={refilter} />
              )
            }
          />
          <Loaded query={query}>
            {() => {
              if (order.length > 0) return <ProposalList triage={triage} />;
              if (candidates.length === 0) return <EmptyInbox />;
              return (
                <Empty icon={ListFilter} title="None of these are waiting" action={showAll}>
                  Other proposals still are.
                </Empty>
              );
            }}
          </Loaded>
          {onePane && selected.length > 0 && <ActionBar triage={triage} />}
        </div>
      )}
      {showsDetail && <Detail triage={triage} />}
      {plan && <BulkApproval triage={triage} plan={plan} />}
      {doing === 'scope' && <ScopePicker triage={triage} />}
      {doing === 'supersede' && current && <SupersedePicker triage={triage} candidate={current} />}
    </div>
  );
}
