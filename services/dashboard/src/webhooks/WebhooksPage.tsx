import { Badge, Button, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Plus, Webhook as WebhookIcon } from 'lucide-react';
import { useState } from 'react';
import type { Webhook } from '#contracts';
import { api } from '../api/api.js';
import { notify, notifyFailure } from '../api/notify.js';
import { allItems, useAction, useSave } from '../api/queries.js';
import { FormDialog } from '../ui/Dialog.js';
import { Page, Section } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/states.js';
import { AddWebhook } from './AddWebhook.js';
import { Deliveries, REFRESH_MS } from './Deliveries.js';
import { EVENT_NAMES, FORMAT_NAMES } from './words.js';

export default function WebhooksPage() {
  const webhooks = useQuery({
    queryKey: ['webhooks'],
    queryFn: () => allItems(api.listWebhooks()),
    refetchInterval: REFRESH_MS,
  });
  const [dialog, setDialog] = useState<'add' | Webhook>();
  const close = () => setDialog(undefined);
  const add = (
    <Button size="xs" leftSection={<Plus />} onClick={() => setDialog('add')}>
      Add a webhook
    </Button>
  );
  return (
    <Page title="Webhooks" actions={add}>
      <Loaded query={webhooks}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={WebhookIcon} title="No webhooks yet">
              Tell reviewers in Slack, or a program of yours, when a proposal or a conflict is waiting.
              Messages hold counts and links, never the text of a memory.
            </Empty>
          ) : (
            all.map((webhook) => (
              <WebhookSection key={webhook.id} of={webhook} onRemove={() => setDialog(webhook)} />
            ))
          )
        }
      </Loaded>
      {dialog === 'add' && <AddWebhook onClose={close} />}
      {typeof dialog === 'object' && <Remove of={dialog} onClose={close} />}
    </Page>
  );
}

function WebhookSection({ of, onRemove }: { of: Webhook; onRemove: () => void }) {
  const testing = useAction(api.testWebhook, ({ error }) =>
    error ? notifyFailure({ message: error }, 'The test did not arrive') : notify('The test arrived.'),
  );
  const events = of.events.map((name) => EVENT_NAMES[name]).join(', ');
  return (
    <Section title={of.url} hint={`${FORMAT_NAMES[of.format]} · ${events}`}>
      <Group justify="space-between" gap="xs">
        <Group gap={6}>
          <Health of={of} />
          {of.pending > 0 && <Badge color="gray">{of.pending} to send</Badge>}
        </Group>
        <Group gap={6}>
          <Button
            size="xs"
            variant="default"
            loading={testing.isPending}
            onClick={() => testing.mutate({ id: of.id })}
          >
            Send a test
          </Button>
          <Button size="xs" variant="default" onClick={onRemove}>
            Remove
          </Button>
        </Group>
      </Group>
      <Deliveries webhookId={of.id} />
    </Section>
  );
}

function Health({ of: { last_delivery } }: { of: Webhook }) {
  if (!last_delivery) return <Badge color="gray">Not tried</Badge>;
  return last_delivery.error ? <Badge color="red">Failing</Badge> : <Badge color="green">Working</Badge>;
}

function Remove({ of, onClose }: { of: Webhook; onClose: () => void }) {
  const removing = useSave(api.removeWebhook, onClose);
  return (
    <FormDialog
      title="Remove this webhook?"
      submit="Remove the webhook"
      danger
      saving={removing}
      onSubmit={() => removing.mutate({ id: of.id })}
      onClose={onClose}
    >
      <span className="prose">Nothing more is sent to {of.url}, not even what is waiting.</span>
    </FormDialog>
  );
}
