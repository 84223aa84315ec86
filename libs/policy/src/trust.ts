import { VouchError, type Flag, type TrustedFor } from '#contracts';
import { isOwner } from './administration.js';
import type { Caller } from './caller.js';
import { writableScopes } from './writing.js';

/** As much as is known of a write. Its flags are known once guardrails have read it. */
export interface Write {
  subject?: string | null;
  flags?: Flag[];
  /** The memories that it ends. */
  superseded?: { subject: string | null }[];
}

export const isTrustedForSubjects = ({ key }: Caller): boolean => key?.trustedFor === 'subjects';

export function writesWithoutReview({ key }: Caller, write: Write): boolean {
  if (!key || key.trustedFor === 'everything') return true;
  const { subject, flags = [], superseded = [] } = write;
  const staysWithSubject = Boolean(subject) && superseded.every((memory) => memory.subject === subject);
  return key.trustedFor === 'subjects' && staysWithSubject && flags.length === 0;
}

/** Trust for subjects is the owner's standing request to skip review, which a source can still decline. */
export const sourceSkipsReview = (
  caller: Caller,
  source: { subject?: string; skipReview?: boolean },
): boolean => (source.skipReview ?? isTrustedForSubjects(caller)) && writesWithoutReview(caller, source);

/** For a write that has no form as a proposal, such as an edit. */
export function requireWritesWithoutReview(caller: Caller, write: Write): void {
  if (writesWithoutReview(caller, write)) return;
  const limit = isTrustedForSubjects(caller)
    ? 'This key skips review only for unflagged text about one end user.'
    : 'This key only proposes.';
  throw new VouchError('forbidden', `${limit} Save the new wording as a proposal instead.`);
}

const LABELS: Record<TrustedFor, string> = {
  everything: 'writes without review',
  subjects: 'writes without review about end users',
};

export const keyLabel = (trustedFor: TrustedFor | null): string =>
  trustedFor ? LABELS[trustedFor] : 'proposes for review';

/** The ids of the scopes in which the caller may erase a subject, or null for the whole workspace. */
export function erasableScopeIds(caller: Caller): string[] | null {
  if (isOwner(caller)) return null;
  const scopeIds = writableScopes(caller).map(({ id }) => id);
  if (caller.key?.mayEraseSubjects && scopeIds.length > 0) return scopeIds;
  throw new VouchError(
    'forbidden',
    'Only the owner, or a key with may_erase_subjects and a scope that it writes, may erase a subject.',
  );
}
