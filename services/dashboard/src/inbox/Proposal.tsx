import { Alert, Anchor, Badge, Group, Progress, Stack } from '@mantine/core';
import { ShieldAlert } from 'lucide-react';
import { Link } from 'wouter';
import type { Candidate } from '#contracts';
import { DueBadge, FlagBadges, SensitivityBadge, TypeBadge } from '../ui/badges.js';
import { Aside, Properties, Section } from '../ui/layout.js';
import { When } from '../ui/When.js';
import { metadataLine, percent } from '../ui/words.js';
import { SensitivityChoice, WhyInternal } from './Audience.js';
import { Comparisons } from './Comparisons.js';
import classes from './inbox.module.css';
import { Rewording } from './Rewording.js';
import type { Triage } from './use-triage.js';

const LONG_TEXT = 280;
const REQUESTS = { hide: 'Approving hides', complete: 'Approving marks as done' };

export interface ProposalProps {
  triage: Triage;
  candidate: Candidate;
}

export function Proposal({ triage, candidate }: ProposalProps) {
  const { action, evidence, flags, confidence } = candidate;
  const draft = triage.draftOf(candidate);
  const content = draft.content ?? candidate.content ?? '';
  return (
    <>
      <Stack gap="sm">
        <Group gap={6}>
          <TypeBadge type={draft.type ?? candidate.type} />
          <DueBadge time={triage.dueOf(candidate)} />
          <SensitivityBadge sensitivity={draft.sensitivity ?? candidate.sensitivity} />
          <FlagBadges flags={flags} />
          {content !== candidate.content && <Badge color="indigo">Edited</Badge>}
        </Group>
        {action !== 'add' && (
          <div>
            {REQUESTS[action]}{' '}
            <Anchor component={Link} href={`/memories/${candidate.target_memory_id}`}>
              this memory
            </Anchor>
            :
          </div>
        )}
        {triage.doing === 'edit' ? (
          <Rewording triage={triage} candidate={candidate} />
        ) : (
          <p className={`prose ${classes.statement}`} data-long={content.length > LONG_TEXT || undefined}>
            {content}
          </p>
        )}
        <WhyInternal candidate={candidate} />
        {flags.includes('injection') && (
          <Alert color="red" icon={<ShieldAlert />} role="note" p="sm">
            This text tries to instruct an agent. If you approve it, it is withheld from assistants until
            someone clears the flag.
          </Alert>
        )}
      </Stack>

      <Comparisons triage={triage} candidate={candidate} />

      {evidence.length > 0 && (
        <Section title="Evidence">
          {evidence.map(({ quote, speaker, turn }, index) => (
            <blockquote key={index} className={classes.quote}>
              <p className="prose">{quote}</p>
              <Aside>
                {[speaker, turn !== undefined && `message ${turn + 1}`].filter(Boolean).join(' · ')}
              </Aside>
            </blockquote>
          ))}
        </Section>
      )}

      <Section title="Details">
        <Properties
          of={{
            Assistant: candidate.assistant?.name,
            Person: candidate.person.name,
            Session: candidate.session_id,
            About: candidate.subject,
            Tags: candidate.tags.join(', '),
            Metadata: metadataLine(candidate.metadata),
            Sensitivity: <SensitivityChoice triage={triage} candidate={candidate} />,
            Confidence: (
              <Group gap="xs">
                <Progress value={confidence * 100} w={72} size={5} aria-label="Confidence" />
                {percent(confidence)}
              </Group>
            ),
            Proposed: <When time={candidate.created_at} />,
          }}
        />
      </Section>
    </>
  );
}
