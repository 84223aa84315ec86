import type { Note } from '../speed/notes.js';
import type { Traffic } from '../traffic/traffic.js';

export const SCOPE = 'notes';

export type Action = () => Promise<unknown>;
export type Actions = ReturnType<typeof actionsOf>;

export function actionsOf(traffic: Traffic, notes: Note[]) {
  let asked = 0;
  const search = (rerank: boolean) => () =>
    traffic.asOwner('POST', '/search', {
      query: notes[(asked++ * 7919) % notes.length]?.question,
      scopes: [SCOPE],
      rerank,
    });
  return {
    search: search(false),
    reranked: search(true),
    note: () => traffic.writeNotes(1, false),
    session: () => traffic.endSession(),
    review: () => traffic.review(1),
  };
}

/** Seven searches, one of them reranked, to one note, one session and one review. */
export function mixOf({ search, reranked, note, session, review }: Actions): Action[] {
  return [search, note, search, search, session, search, reranked, search, review, search];
}
