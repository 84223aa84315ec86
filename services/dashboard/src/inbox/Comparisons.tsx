import { Alert, Anchor, Button, Checkbox, Paper, Stack, Text } from '@mantine/core';
import { FolderInput, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useMe } from '../session/me.js';
import { Difference } from '../ui/Difference.js';
import { Aside, Section, SideBySide } from '../ui/layout.js';
import { KeyHint } from '../ui/shortcuts.js';
import { When } from '../ui/When.js';
import type { Change, OldMemory } from './changes.js';
import { useKnownMemories } from './inbox-state.js';
import type { ProposalProps } from './Proposal.js';

/** The proposal beside each memory that it replaces or resembles, or that the reviewer picked. */
export function Comparisons(props: ProposalProps) {
  const { triage, candidate } = props;
  const loaded = useKnownMemories(candidate);
  const changes = triage.changesOf(candidate);
  const known = candidate.already_known;
  const replacing = changes.filter(({ memory }) => !known.some(({ memory_id }) => memory_id === memory.id));
  return (
    <>
      {replacing.length > 0 && (
        <Section title="Replaces">
          {replacing.map((change) => (
            <Comparison key={change.memory.id} {...props} old={change.memory}>
              <Superseding {...props} {...change} />
            </Comparison>
          ))}
        </Section>
      )}
      {known.length > 0 && (
        <Section title="Already known">
          {known.map(({ memory_id: id, content }) => {
            const memory = loaded.find((one) => one.id === id);
            const change = changes.find((one) => one.memory.id === id);
            return (
              <Comparison key={id} {...props} old={memory ?? { id, content }}>
                {memory && (
                  <Superseding {...props} memory={memory} warnings={[]} supersede={false} {...change} />
                )}
              </Comparison>
            );
          })}
        </Section>
      )}
    </>
  );
}

interface ComparisonProps extends ProposalProps {
  old: Pick<OldMemory, 'id' | 'content'> & Partial<OldMemory>;
  children: ReactNode;
}

function Comparison({ triage, candidate, old, children }: ComparisonProps) {
  const { scopeName } = useMe();
  const texts = { before: old.content, after: triage.draftOf(candidate).content ?? candidate.content ?? '' };
  return (
    <Paper p="md" radius="md">
      <Stack gap="md">
        <SideBySide>
          <Stack gap={4}>
            <Aside>
              <Anchor component={Link} href={`/memories/${old.id}`} c="dimmed">
                In {old.scope ? scopeName(old.scope) : 'memory'}
              </Anchor>
              {old.subject && `, about ${old.subject}`}
              {old.occurred_at && (
                <>
                  , since <When time={old.occurred_at} as="day" />
                </>
              )}
            </Aside>
            <Difference {...texts} show="before" />
          </Stack>
          <Stack gap={4}>
            <Aside>
              Proposed for {scopeName(triage.scopeOf(candidate))}
              {candidate.subject && `, about ${candidate.subject}`}
            </Aside>
            <Difference {...texts} show="after" />
          </Stack>
        </SideBySide>
        {children}
      </Stack>
    </Paper>
  );
}

function Superseding({ triage, candidate, memory, warnings, supersede }: ProposalProps & Change) {
  const me = useMe();
  const { scope } = memory;
  if (!me.canWrite(scope))
    return <Aside>You cannot write to {me.scopeName(scope)}, so the old memory stays current.</Aside>;
  return (
    <>
      {warnings.length > 0 && (
        <Alert color="yellow" icon={<TriangleAlert />} role="note" p="sm">
          <Stack gap={6} align="start">
            {warnings.map((warning) => (
              <Text key={warning} size="sm" className="prose">
                {warning}
              </Text>
            ))}
            {scope !== triage.scopeOf(candidate) && (
              <Button
                size="xs"
                variant="default"
                maw="100%"
                leftSection={<FolderInput />}
                rightSection={scope === triage.oldScopeOf(candidate) && <KeyHint>O</KeyHint>}
                onClick={() => triage.change([candidate], { scope })}
              >
                File in {me.scopeName(scope)} instead
              </Button>
            )}
          </Stack>
        </Alert>
      )}
      <Checkbox
        size="xs"
        label={`Supersede it${warnings.length > 0 ? ' anyway' : ''}: the old memory ends when this is approved`}
        checked={supersede}
        onChange={() => triage.toggleSuperseded(candidate, memory)}
      />
    </>
  );
}
