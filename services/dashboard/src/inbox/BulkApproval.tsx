import { Alert, Button, Group, Stack } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { useMe } from '../session/me.js';
import { Dialog } from '../ui/Dialog.js';
import { Difference } from '../ui/Difference.js';
import { Aside, Rows, SideBySide } from '../ui/layout.js';
import { count } from '../ui/words.js';
import type { ApprovalPlan } from './changes.js';
import type { Triage } from './use-triage.js';

/** A selection holds proposals that were never opened, so what it would end is shown first. */
export function BulkApproval({ triage, plan }: { triage: Triage; plan: ApprovalPlan }) {
  const { scopeName } = useMe();
  const { approvals, endings, spared } = plan;
  const ending = endings.length > 0 ? count(endings.length, 'memory', 'memories') : 'no memory';
  return (
    <Dialog
      title={`Approving ${count(approvals.length, 'proposal')} ends ${ending}`}
      size={680}
      onClose={triage.dropPlan}
    >
      <Stack>
        {endings.length > 0 && (
          <Stack mah="50vh" style={{ overflowY: 'auto' }} tabIndex={0}>
            <Rows>
              {endings.map(({ memory, successor }) => (
                <li key={memory.id}>
                  <Aside>In {scopeName(memory.scope)}</Aside>
                  <SideBySide>
                    <Difference before={memory.content} after={successor} show="before" />
                    <Difference before={memory.content} after={successor} show="after" />
                  </SideBySide>
                </li>
              ))}
            </Rows>
          </Stack>
        )}
        {spared > 0 && (
          <Alert color="yellow" icon={<TriangleAlert />} role="note" p="sm">
            {count(spared, 'outdated memory stays', 'outdated memories stay')} current, because some readers
            would not get the new one. To supersede there, review those proposals one by one.
          </Alert>
        )}
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={triage.dropPlan}>
            Cancel
          </Button>
          <Button data-autofocus onClick={() => triage.carryOut(plan)}>
            {endings.length > 0 ? 'Approve and supersede' : 'Approve'}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
