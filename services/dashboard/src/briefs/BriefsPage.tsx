import { Badge, Button, Group, NativeSelect, SegmentedControl, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Dot, Download, FileText, Printer, Square, SquareCheck } from 'lucide-react';
import { Link, useSearchParams } from 'wouter';
import type { Brief, Memory } from '#contracts';
import { api } from '../api/api.js';
import { scopeOptions, useMe } from '../session/me.js';
import { DueBadge, FlagBadges, SensitivityBadge } from '../ui/badges.js';
import { Copy } from '../ui/Copy.js';
import { download } from '../ui/download.js';
import { Aside, Page } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/states.js';
import { When } from '../ui/When.js';
import { count } from '../ui/words.js';
import classes from './briefs.module.css';

const KINDS = [
  {
    value: 'brief',
    label: 'Brief',
    read: api.getBrief,
    note: 'Everything in this scope that you may read. Not for sharing outside.',
  },
  {
    value: 'handoff',
    label: 'Handoff',
    read: api.getHandoff,
    note: 'Only open, unflagged memories: the package to share with a client.',
  },
  {
    value: 'campaigns',
    label: 'Campaigns',
    read: api.getCampaignHistory,
    note: 'Campaign outcomes in time order.',
  },
] as const;

export default function BriefsPage() {
  const me = useMe();
  const [parameters, setParameters] = useSearchParams();
  const slug = parameters.get('scope') ?? me.active_client ?? 'general';
  const kind = KINDS.find(({ value }) => value === parameters.get('kind')) ?? KINDS[0];
  // Each reading leaves a receipt, so it is not repeated just because the window regains focus.
  const query = useQuery({
    queryKey: ['brief', kind.value, slug],
    queryFn: () => kind.read({ slug }),
    refetchOnWindowFocus: false,
  });
  const choices = (
    <>
      <SegmentedControl
        aria-label="Kind"
        size="xs"
        data={KINDS.map(({ value, label }) => ({ value, label }))}
        value={kind.value}
        onChange={(kind) => setParameters({ scope: slug, kind })}
      />
      <NativeSelect
        aria-label="Scope"
        size="xs"
        maw={140}
        data={scopeOptions(me.scopes)}
        value={slug}
        onChange={({ target }) => setParameters({ scope: target.value, kind: kind.value })}
      />
    </>
  );
  return (
    <Page title="Briefs" actions={choices}>
      <Loaded query={query}>
        {(brief) => (
          <article className={classes.document}>
            <Group justify="space-between" align="start" gap="xs">
              <div>
                <Title order={2} fz={22} className="prose">
                  {kind.label}: {me.scopeName(slug)}
                </Title>
                <Text size="sm" c="dimmed" className="screen-only">
                  {kind.note}
                </Text>
              </div>
              <Group gap={6} className="screen-only">
                <Copy text={brief.markdown} />
                <Button
                  size="xs"
                  variant="default"
                  leftSection={<Download />}
                  onClick={() => download(`${slug}-${kind.value}.md`, [brief.markdown], 'text/markdown')}
                >
                  Download
                </Button>
                <Button size="xs" variant="default" leftSection={<Printer />} onClick={() => print()}>
                  Print
                </Button>
              </Group>
            </Group>
            <Sections brief={brief} />
          </article>
        )}
      </Loaded>
    </Page>
  );
}

/** Drawn from the structured answer, so no Markdown is ever interpreted in the page. */
function Sections({ brief }: { brief: Brief }) {
  const sections = brief.sections.filter(({ items }) => items.length > 0);
  if (sections.length === 0)
    return (
      <Empty icon={FileText} title="Nothing to report yet">
        Choose another scope, or add memories to this one.
      </Empty>
    );
  return sections.map(({ key, title, items, more }) => (
    <section key={key}>
      <h3>{title}</h3>
      <ul>
        {items.map((memory) => (
          <li key={memory.id}>
            <Marker memory={memory} />
            <div>
              <Link href={`/memories/${memory.id}`} className="prose">
                {memory.content}
              </Link>{' '}
              <When time={memory.occurred_at} as="utcDay" />{' '}
              <SensitivityBadge sensitivity={memory.sensitivity} /> <FlagBadges flags={memory.flags} />{' '}
              {!memory.completed_at && <DueBadge time={memory.due_at} />}{' '}
              {memory.conflicts.length > 0 && <Badge color="yellow">In conflict</Badge>}
            </div>
          </li>
        ))}
      </ul>
      {more > 0 && <Aside>And {count(more, 'older memory', 'older memories')}.</Aside>}
    </section>
  ));
}

function Marker({ memory }: { memory: Memory }) {
  if (memory.type !== 'commitment') return <Dot className={classes.bullet} />;
  return memory.completed_at ? (
    <SquareCheck role="img" aria-label="Done" />
  ) : (
    <Square role="img" aria-label="Open" />
  );
}
