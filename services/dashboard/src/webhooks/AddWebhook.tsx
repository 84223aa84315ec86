import { Alert, Button, Code, Group, MultiSelect, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { WebhookEvent, WebhookFormat } from '#contracts';
import { api } from '../api/api.js';
import { useSave } from '../api/queries.js';
import { Copy } from '../ui/Copy.js';
import { Dialog, FormDialog } from '../ui/Dialog.js';
import { optionsOf } from '../ui/words.js';
import { EVENT_NAMES, FORMAT_NAMES } from './words.js';

const HINTS: Record<WebhookFormat, { format: string; url: string }> = {
  slack: { format: 'One message for each burst of events.', url: 'https://hooks.slack.com/services/…' },
  standard: {
    format: 'One request for each event, for a program of yours.',
    url: 'https://example.com/vouch',
  },
};

export function AddWebhook({ onClose }: { onClose: () => void }) {
  const form = useForm({
    initialValues: {
      url: '',
      format: 'slack' as WebhookFormat,
      events: ['memory.proposed', 'conflict.opened'] as WebhookEvent[],
    },
  });
  // Slack checks no signature, so its secret is of no use to anyone.
  const adding = useSave(
    api.addWebhook,
    ({ format, secret }) => (format === 'slack' || !secret) && onClose(),
  );
  const hints = HINTS[form.values.format];

  if (adding.data?.secret) return <Secret secret={adding.data.secret} onClose={onClose} />;
  return (
    <FormDialog
      title="Add a webhook"
      submit="Add the webhook"
      saving={adding}
      onSubmit={() => adding.mutate(form.values)}
      onClose={onClose}
    >
      <NativeSelect
        label="Format"
        description={hints.format}
        data={optionsOf(FORMAT_NAMES)}
        {...form.getInputProps('format')}
      />
      <TextInput
        label="Address"
        placeholder={hints.url}
        autoComplete="off"
        required
        data-autofocus
        {...form.getInputProps('url')}
      />
      <MultiSelect label="Events" data={optionsOf(EVENT_NAMES)} {...form.getInputProps('events')} />
    </FormDialog>
  );
}

function Secret({ secret, onClose }: { secret: string; onClose: () => void }) {
  return (
    <Dialog title="The signing secret" size={640} closeOnClickOutside={false} onClose={onClose}>
      <Stack>
        <Alert color="yellow" p="xs">
          Copy it now. It is shown only this once. Your receiver checks each request with it, using any
          Standard Webhooks library.
        </Alert>
        <Group wrap="nowrap" gap="xs">
          <Code flex={1} p={7} className="prose">
            {secret}
          </Code>
          <Copy text={secret} label="Copy the secret" focused />
        </Group>
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}
