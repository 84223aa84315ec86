import { Anchor, Badge, Stack } from '@mantine/core';
import { Link } from 'wouter';
import type { Memory } from '#contracts';
import { api } from '../api/api.js';
import { usePages } from '../api/queries.js';
import { useMe } from '../session/me.js';
import { Aside, Rows, Section } from '../ui/layout.js';
import { Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';

export function Timeline({ id }: { id: string }) {
  const { scopeName } = useMe();
  const { query, items } = usePages(['timeline', id], (cursor) => api.getTimeline({ id, cursor }));
  return (
    <Section title="Timeline" hint="What held when, oldest first.">
      <Loaded query={query}>
        {() => (
          <Rows>
            {items.map((memory) => (
              <Stack component="li" key={memory.id} gap={4} aria-current={memory.id === id}>
                {memory.id === id ? (
                  <p className="prose">
                    {memory.content} <Badge color="indigo">This memory</Badge>
                  </p>
                ) : (
                  <Anchor component={Link} href={`/memories/${memory.id}`} className="prose" c="inherit">
                    {memory.content}
                  </Anchor>
                )}
                <Aside>
                  <Span memory={memory} /> · {scopeName(memory.scope)} · {memory.author.name}
                </Aside>
              </Stack>
            ))}
          </Rows>
        )}
      </Loaded>
      <ShowMore query={query} />
    </Section>
  );
}

function Span({ memory: { occurred_at, valid_until, is_current } }: { memory: Memory }) {
  const start = <When time={occurred_at} as="day" />;
  if (!valid_until) return is_current ? <>Since {start}</> : 'Hidden';
  return (
    <>
      {start} to <When time={valid_until} as="day" />
    </>
  );
}
