import { Badge, Group, Text } from '@mantine/core';
import type { WebhookDelivery } from '#contracts';
import { api } from '../api/api.js';
import { usePages } from '../api/queries.js';
import { Aside, Rows } from '../ui/layout.js';
import { Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';
import { count } from '../ui/words.js';
import { titleOf } from './words.js';

export const REFRESH_MS = 5000;
const PAGE = 5;

function stateOf({ status, attempts }: WebhookDelivery): [label: string, color: string] {
  if (status === 'pending') return attempts > 0 ? ['Retrying', 'yellow'] : ['Waiting', 'gray'];
  return status === 'delivered' ? ['Delivered', 'green'] : ['Failed', 'red'];
}

export function Deliveries({ webhookId: id }: { webhookId: string }) {
  const { query, items } = usePages(
    ['webhooks', id, 'deliveries'],
    (cursor) => api.listWebhookDeliveries({ id, cursor, limit: PAGE }),
    () => REFRESH_MS,
  );
  return (
    <>
      <Loaded query={query}>
        {() =>
          items.length === 0 ? (
            <Aside>Nothing was sent in the last seven days.</Aside>
          ) : (
            <Rows>
              {items.map((delivery) => (
                <Delivery key={delivery.id} of={delivery} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </>
  );
}

function Delivery({ of }: { of: WebhookDelivery }) {
  const [state, color] = stateOf(of);
  return (
    <Group component="li" justify="space-between" wrap="nowrap" gap="xs">
      <div>
        <Text size="sm">{titleOf(of)}</Text>
        <Aside>
          <When time={of.created_at} />
          {of.attempts > 1 && ` · ${count(of.attempts, 'attempt')}`}
          {of.attempts > 0 && of.next_attempt_at && (
            <>
              {' · next attempt '}
              <When time={of.next_attempt_at} as="moment" />
            </>
          )}
          {of.error && ` · ${of.error}`}
        </Aside>
      </div>
      <Badge color={color} flex="none">
        {state}
      </Badge>
    </Group>
  );
}
