import type { Candidate, Flag, Sensitivity } from '#contracts';

/** What decides who is told a memory. */
export type Audience = Pick<Candidate, 'scope' | 'subject' | 'sensitivity'>;

const RANKS: Record<Sensitivity, number> = { open: 0, sensitive: 1, internal: 2 };

/**
 * Names, in a sentence each, the readers who would lose the old memory and not get the new one.
 * A client supersedes by default only when there are none.
 */
export function supersedingWarnings(
  old: Audience,
  next: Audience & { flags: Flag[] },
  scopeName = (slug: string) => slug,
): string[] {
  return [
    next.scope !== old.scope &&
      `Readers of ${scopeName(old.scope)} would lose this fact: the new one goes in ${scopeName(next.scope)}.`,
    next.subject !== null &&
      next.subject !== old.subject &&
      `It would end for ${old.subject ?? 'everyone'}, and the new one is only about ${next.subject}.`,
    RANKS[next.sensitivity] > RANKS[old.sensitivity] &&
      `The new one is ${next.sensitivity}, so those who read only ${old.sensitivity} memories would lose this fact.`,
    next.flags.includes('injection') && 'Assistants would lose this fact: the new one is withheld from them.',
  ].filter((warning) => warning !== false);
}
