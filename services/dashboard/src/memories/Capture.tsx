import { Button, Group, NativeSelect, Stack, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { useSearchParams } from 'wouter';
import type { Remembered, Sensitivity } from '#contracts';
import { api } from '../api/api.js';
import { useSave } from '../api/queries.js';
import { scopeOptions, useMe } from '../session/me.js';
import { useUnsent } from '../session/unsent.js';
import { Section } from '../ui/layout.js';
import { notify, warn } from '../api/notify.js';
import { KeyHint, MOD } from '../ui/shortcuts.js';
import { Failure } from '../ui/states.js';
import { FileDrop, RecentSources } from './sources.js';

const OUTCOMES: Record<string, string> = {
  created: 'Remembered in',
  updated: 'Updated a memory that said much the same, in',
  duplicate: 'That was already remembered in',
};

const AUDIENCES: Record<Sensitivity, string> = {
  open: 'It is open, so it can go into a handoff.',
  sensitive: 'It is sensitive, so it stays out of handoffs.',
  internal: 'It is internal, so it stays out of handoffs.',
};

const audienceOf = (answer: Remembered) =>
  'memory' in answer && answer.memory ? AUDIENCES[answer.memory.sensitivity] : '';

/** Notes and files, both into one chosen scope. */
export function Capture() {
  const me = useMe();
  // A choice lasts until another client is looked at, so that a note never goes to the one before.
  const filtered = useSearchParams()[0].get('scope');
  const inView = `${filtered} ${me.active_client}`;
  // A note that was left half-written comes back with the scope that it was meant for.
  const [{ content = '', meantFor }, updateNote] = useUnsent<{ content?: string; meantFor?: string }>('note');
  const [choice, setChoice] = useState(meantFor ? { scope: meantFor, inView } : undefined);
  if (choice && choice.inView !== inView) setChoice(undefined);
  const wanted = [choice?.scope, filtered, me.active_client, me.personal_scope];
  const scope = wanted.find((slug) => slug && me.canWrite(slug)) || (me.writable[0]?.slug ?? '');
  useEffect(
    () => updateNote((note) => (note.content ? { ...note, meantFor: scope } : note)),
    [scope, updateNote],
  );
  const setContent = (typed: string) => updateNote(() => (typed ? { content: typed, meantFor: scope } : {}));

  const saving = useSave(api.remember, (answer, note) => {
    updateNote((typed) => (typed.content === note.content ? {} : typed));
    if ('notice' in answer && answer.notice) warn(answer.notice);
    else notify(`${OUTCOMES[answer.status]} ${me.scopeName(note.scope ?? scope)}. ${audienceOf(answer)}`);
  });
  function save() {
    if (content.trim() && !saving.isPending) saving.mutate({ content, scope });
  }
  return (
    <>
      <Section title="Add to memory">
        <Stack gap={8}>
          <Textarea
            id="note"
            aria-label="Note"
            placeholder="Something to remember, such as “Store as a decision: we launch on 3 March”"
            autosize
            minRows={3}
            maxRows={12}
            dir="auto"
            value={content}
            onChange={({ target }) => setContent(target.value)}
            onKeyDown={getHotkeyHandler([['mod+Enter', save]])}
          />
          <Failure error={saving.error} />
          <Group gap={8} wrap="nowrap">
            <NativeSelect
              aria-label="Save in"
              size="xs"
              flex={1}
              data={scopeOptions(me.writable)}
              value={scope}
              onChange={({ target }) => setChoice({ scope: target.value, inView })}
            />
            <Button
              size="xs"
              flex="none"
              loading={saving.isPending}
              rightSection={<KeyHint>{`${MOD} ↵`}</KeyHint>}
              onClick={save}
            >
              Remember
            </Button>
          </Group>
        </Stack>
        <FileDrop scope={scope} />
      </Section>
      <RecentSources />
    </>
  );
}
