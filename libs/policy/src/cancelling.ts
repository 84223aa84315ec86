import { VouchError, type CancellationRow } from '#contracts';

/** `text` cancels one wording, by its keyed hash. */
export interface Cancellation {
  kind: CancellationRow['kind'] | 'text';
  value: string;
  scope_ids?: CancellationRow['scope_ids'];
}

/** What an erasure or a retraction can pick a write by. */
export interface Cancellable {
  person_id: string;
  key_id: string | null;
  session_id?: string | null;
  subject_key?: string;
  scope_id?: string | null;
  content_hash?: string | null;
}

/** The sender is the key, or the person where there is none. */
export const senderSession = (senderId: string, sessionId: string): string => `${senderId}/${sessionId}`;

export function cancels({ kind, value, scope_ids }: Cancellation, write: Cancellable): boolean {
  if (scope_ids && write.scope_id && !scope_ids.includes(write.scope_id)) return false;
  const { person_id, key_id, session_id, subject_key, content_hash } = write;
  const values = {
    subject: subject_key,
    key: key_id,
    session: session_id,
    sender_session: session_id && senderSession(key_id ?? person_id, session_id),
    text: content_hash,
  };
  return values[kind] === value;
}

const WHAT_HAPPENED: Record<Cancellation['kind'], string> = {
  subject: 'Its subject was erased',
  key: 'Its key was retracted',
  session: 'Its session was retracted',
  sender_session: 'Its session was retracted',
  text: 'A memory with this text was erased',
};

export function requireNotCancelled(cancellations: Cancellation[], write: Cancellable): void {
  const found = cancellations.find((cancellation) => cancels(cancellation, write));
  if (!found) return;
  const detail = `${WHAT_HAPPENED[found.kind]} while this write was under way, so it was not saved.`;
  throw new VouchError('conflict', detail);
}
