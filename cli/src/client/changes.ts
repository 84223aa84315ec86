import { supersedingWarnings, type Candidate, type Vouch } from '#client';
import { joined, quoted } from './output.js';

export type Change = Candidate['replaces'][number] & { warnings: string[] };

/** What a proposal replaces, and who would lose each if it were filed in `scope`. */
export const changesOf = (proposal: Candidate, scope = proposal.scope): Change[] =>
  proposal.replaces.map((old) => ({ ...old, warnings: supersedingWarnings(old, { ...proposal, scope }) }));

/** Who would lose the memories with these ids, were `next` to supersede them. */
export async function warningsFor(
  vouch: Vouch,
  ids: string[],
  next: Parameters<typeof supersedingWarnings>[1],
) {
  const memories = await Promise.all(ids.map((id) => vouch.getMemory({ id })));
  return [...new Set(memories.flatMap((old) => supersedingWarnings(old, next)))];
}

export function describeChange({
  scope,
  subject,
  occurred_at,
  memory_id,
  content,
  warnings,
}: Change): string {
  const about = joined(`scope ${scope}`, subject && `about ${subject}`, occurred_at.slice(0, 10), memory_id);
  return [`Replaces: ${about}`, quoted(content), ...warnings.map((warning) => `WARNING: ${warning}`)].join(
    '\n',
  );
}
