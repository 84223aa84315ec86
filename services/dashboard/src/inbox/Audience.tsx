import { Alert, NativeSelect } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { Candidate, Sensitivity } from '#contracts';
import { useMe } from '../session/me.js';
import { optionsOf, SENSITIVITY_NAMES } from '../ui/words.js';
import type { Triage } from './use-triage.js';

/** A proposal from a marked source may look harmless by itself. */
export function WhyInternal({ candidate: { flags, source_id } }: { candidate: Candidate }) {
  if (!flags.includes('confidential')) return null;
  return (
    <Alert color="yellow" icon={<Lock />} role="note" p="sm">
      {source_id
        ? 'Everything from this call or document is internal, because something in it restricts who may hear it. Those words are quoted under Evidence, unless they were in its title, a page header or a part sent earlier.'
        : 'This is internal, because its wording, a tag, its metadata or its evidence restricts who may hear it.'}
    </Alert>
  );
}

export function SensitivityChoice({ triage, candidate }: { triage: Triage; candidate: Candidate }) {
  const { role } = useMe().person;
  if (candidate.action !== 'add' || (role !== 'owner' && role !== 'editor'))
    return SENSITIVITY_NAMES[candidate.sensitivity];
  return (
    <NativeSelect
      aria-label="Sensitivity"
      size="xs"
      maw={140}
      data={optionsOf(SENSITIVITY_NAMES)}
      value={triage.draftOf(candidate).sensitivity ?? candidate.sensitivity}
      onChange={({ target }) => {
        // Only a change is sent: a sensitivity that is named would also overrule what a rewording implies.
        const chosen = target.value as Sensitivity;
        triage.change([candidate], { sensitivity: chosen === candidate.sensitivity ? undefined : chosen });
      }}
    />
  );
}
