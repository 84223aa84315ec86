import { Alert, Badge, Group, Paper, SegmentedControl, Table, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Output } from '#client';
import { api } from '../api/api.js';
import { SourceRows } from '../memories/sources.js';
import { Aside, Page, Section } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { When } from '../ui/When.js';
import { capitalised, count, optionsOf, percent } from '../ui/words.js';
import { Chart, SERIES } from './Chart.js';
import { Extractor } from './Extractor.js';
import classes from './overview.module.css';

const refetchInterval = 15_000;
const STATE_COLORS = { up: 'green', degraded: 'yellow', down: 'red' };

const approvalRate = (approved: number, rejected: number) =>
  approved + rejected > 0 ? percent(approved / (approved + rejected)) : undefined;

export default function OverviewPage() {
  const [days, setDays] = useState(30);
  const overview = useQuery({
    queryKey: ['overview', days],
    queryFn: () => api.getOverview({ days }),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
  const span = (
    <SegmentedControl
      aria-label="Period"
      size="xs"
      data={optionsOf({ 7: '7 days', 30: '30 days', 90: '90 days' })}
      value={String(days)}
      onChange={(value) => setDays(Number(value))}
    />
  );
  return (
    <Page title="Overview" actions={span}>
      <Loaded query={overview}>{(counts) => <Reviewing counts={counts} />}</Loaded>
      <Background />
    </Page>
  );
}

function Figure({ name, value, children }: { name: string; value: number; children: ReactNode }) {
  return (
    <Paper p="md" radius="md">
      {name}
      <Text fz={26} fw={600} lh={1.3}>
        {value.toLocaleString('en')}
      </Text>
      <Aside>{children}</Aside>
    </Paper>
  );
}

function Reviewing({
  counts: { waiting, oldest_waiting_at, days, assistants },
}: {
  counts: Output<'getOverview'>;
}) {
  const total = (name: (typeof SERIES)[number]) => days.reduce((sum, day) => sum + day[name], 0);
  const rate = approvalRate(total('approved'), total('rejected'));
  return (
    <>
      <div className={classes.figures}>
        <Figure name="Waiting" value={waiting}>
          {oldest_waiting_at ? (
            <>
              Oldest: <When time={oldest_waiting_at} />
            </>
          ) : (
            'All clear'
          )}
        </Figure>
        <Figure name="Proposed" value={total('proposed')}>
          In this period
        </Figure>
        <Figure name="Approved" value={total('approved')}>
          {rate ? `${rate} of those reviewed` : 'None reviewed yet'}
        </Figure>
        <Figure name="Rejected" value={total('rejected')}>
          Their text is erased
        </Figure>
      </div>
      <Section title="Over time" hint="The proposals that you may review, by UTC day.">
        <Chart days={days} />
      </Section>
      {assistants.length > 0 && (
        <Section title="By assistant">
          <Table verticalSpacing={8} horizontalSpacing={6}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Assistant</Table.Th>
                {SERIES.map((name) => (
                  <Table.Th key={name} ta="right">
                    {capitalised(name)}
                  </Table.Th>
                ))}
                <Table.Th ta="right" className="wide-only">
                  Approval rate
                </Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {assistants.map((row) => (
                <Table.Tr key={row.assistant?.id ?? ''}>
                  <Table.Td className="prose">{row.assistant?.name ?? 'Added by people'}</Table.Td>
                  {SERIES.map((name) => (
                    <Table.Td key={name} ta="right">
                      {row[name].toLocaleString('en')}
                    </Table.Td>
                  ))}
                  <Table.Td ta="right" className="wide-only">
                    {approvalRate(row.approved, row.rejected) ?? '–'}
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Section>
      )}
    </>
  );
}

function Background() {
  const status = useQuery({ queryKey: ['status'], queryFn: () => api.getStatus(), refetchInterval });
  const failed = useQuery({
    queryKey: ['sources', 'failed'],
    queryFn: () => api.listSources({ status: ['failed'], limit: 10 }),
    refetchInterval,
  });
  return (
    <>
      <Section title="In the background">
        <Loaded query={status}>
          {({ idle, pending, blocked, failed, services }) => (
            <>
              <Text size="sm">
                {idle ? 'Nothing is being processed.' : `${count(pending, 'piece')} of work under way.`}
                {blocked > failed &&
                  ` ${count(blocked - failed, 'piece')} of work waiting for a person or a model.`}
              </Text>
              {failed > 0 && (
                <Alert color="red" p="xs">
                  {count(failed, 'event')} failed for good. Whoever operates Vouch can replay them from the
                  dead letters.
                </Alert>
              )}
              <Group gap={6}>
                {Object.entries(services).map(([name, state]) => (
                  <Badge key={name} color={STATE_COLORS[state]}>
                    {capitalised(name)}: {state}
                  </Badge>
                ))}
              </Group>
            </>
          )}
        </Loaded>
      </Section>
      {status.data && <Extractor status={status.data} />}
      {failed.data && failed.data.items.length > 0 && (
        <Section title="Failed sources" hint="Sending one again is always safe.">
          <SourceRows sources={failed.data.items} />
        </Section>
      )}
    </>
  );
}
