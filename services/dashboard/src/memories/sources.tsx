import { Anchor, Badge, Group, Progress, Stack, Text } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { Source } from '#contracts';
import { api } from '../api/api.js';
import { plainError } from '../api/plain-errors.js';
import { usePages, useSave } from '../api/queries.js';
import { refreshInbox } from '../inbox/inbox-state.js';
import { useMe } from '../session/me.js';
import { Aside, Rows, Section } from '../ui/layout.js';
import { Failure, Loaded, ShowMore } from '../ui/states.js';
import { When } from '../ui/When.js';
import { capitalised, count } from '../ui/words.js';

const STAGES = {
  queued: { name: 'Queued', color: 'gray', progress: 25 },
  extracting: { name: 'Reading', color: 'indigo', progress: 65 },
  done: { name: 'Done', color: 'green', progress: 100 },
  failed: { name: 'Failed', color: 'red', progress: 100 },
};

const FIRST_PAGE = 6;
const LATER_PAGES = 30;

const isUnderWay = ({ status }: Source) => status === 'queued' || status === 'extracting';

export function FileDrop({ scope }: { scope: string }) {
  const { scopeName } = useMe();
  const [refusals, setRefusals] = useState<string[]>([]);
  const upload = useSave(async (files: File[]) => {
    setRefusals([]);
    for (const file of files) {
      try {
        await api.uploadSource({ file, scope });
      } catch (error) {
        setRefusals((earlier) => [...earlier, `“${file.name}”: ${plainError((error as Error).message)}`]);
      }
    }
  });
  return (
    <>
      <Dropzone
        onDrop={(files) => upload.mutate(files)}
        loading={upload.isPending}
        useFsAccessApi={false}
        inputProps={{ 'aria-label': 'Files to read' }}
        mt={6}
        p="md"
      >
        <Stack align="center" gap={4} ta="center" fz="sm">
          <FileUp />
          <span>Drop or choose transcripts and documents</span>
          <Aside>What matters in them is proposed for {scopeName(scope)}.</Aside>
        </Stack>
      </Dropzone>
      {refusals.map((message, index) => (
        <Failure key={index} error={{ message }} />
      ))}
    </>
  );
}

export function RecentSources() {
  const { query, items } = usePages(
    ['sources'],
    (cursor) => api.listSources({ limit: cursor ? LATER_PAGES : FIRST_PAGE, cursor }),
    (shown) => (shown.some(isUnderWay) ? 1000 : 15_000),
  );
  if (query.isPending || (query.data && items.length === 0)) return null;
  return (
    <Section title="Recent sources">
      <Loaded query={query}>{() => <SourceRows sources={items} />}</Loaded>
      <ShowMore query={query} />
    </Section>
  );
}

/** One file may hold several conversations, and pasted text has no name at all. */
const nameOf = ({ filename, session_id, kind, speakers }: Source) =>
  [filename, session_id].filter(Boolean).join(' · ') ||
  [capitalised(kind), speakers.slice(0, 3).join(', ')].filter(Boolean).join(' with ');

function yieldOf({ proposed, held, stored, already_known, cut, ungrounded, new_chunks }: Source) {
  if (new_chunks === 0) return 'All of this was read before.';
  const parts = [
    proposed > 0 && count(proposed, 'proposal'),
    held > 0 && `${held} waiting for room in the inbox`,
    stored > 0 && `${stored} stored`,
    already_known > 0 && `${already_known} already known`,
    cut > 0 && `${cut} left out`,
    ungrounded > 0 && `${ungrounded} dropped for lack of evidence`,
  ];
  return parts.filter(Boolean).join(', ') || 'Nothing to remember.';
}

export function SourceRows({ sources }: { sources: Source[] }) {
  const { scopeName } = useMe();
  return (
    <Rows>
      {sources.map((source) => {
        const { name, color, progress } = STAGES[source.status];
        const title = nameOf(source);
        return (
          <li key={source.id}>
            <Group justify="space-between" wrap="nowrap" gap="xs">
              <Text size="sm" truncate title={title}>
                {title}
              </Text>
              <Badge color={color}>{name}</Badge>
            </Group>
            {isUnderWay(source) && (
              <Progress value={progress} size={4} my={6} animated aria-label="Progress" />
            )}
            <Aside>
              {source.scope && `${scopeName(source.scope)} · `}
              <When time={source.created_at} />
              {source.error && ` · ${plainError(source.error)}`}
              {source.status === 'done' && ` · ${yieldOf(source)} `}
              {source.proposed > 0 && (
                <Anchor component={Link} href={`/inbox?source=${source.id}`} onClick={refreshInbox}>
                  Review
                </Anchor>
              )}
            </Aside>
            {source.warnings.map((warning) => (
              <Text key={warning} size="xs">
                {warning}
              </Text>
            ))}
          </li>
        );
      })}
    </Rows>
  );
}
