import type { Candidate } from '#contracts';

/** Proposals from one conversation or file, or those that an assistant made outside any. */
export interface SessionGroup {
  key: string;
  title: string;
  origin: string;
  latest: string;
  candidates: Candidate[];
}

const sessionKeyOf = ({ session_id, source_id, assistant, person }: Candidate) =>
  JSON.stringify([person.id, assistant?.id, session_id, session_id ? null : source_id]);

/** The latest session comes first, and within one, proposals read in the order they were made. */
export function groupBySession(newestFirst: Candidate[]): SessionGroup[] {
  const groups = new Map<string, SessionGroup>();
  for (const candidate of newestFirst) {
    const { session_id, source_id, assistant, person, created_at } = candidate;
    const key = sessionKeyOf(candidate);
    const group = groups.get(key) ?? {
      key,
      title: session_id ?? (source_id ? 'Uploaded file' : 'No session'),
      origin: assistant ? `${assistant.name} for ${person.name}` : person.name,
      latest: created_at,
      candidates: [],
    };
    group.candidates.push(candidate);
    groups.set(key, group);
  }
  for (const group of groups.values()) group.candidates.reverse();
  return [...groups.values()];
}

/** Where the cursor goes when `gone` leave the list: onwards if it can, else back. */
export function nextAfter(order: Candidate[], index: number, gone: ReadonlySet<string>) {
  const stays = ({ id }: Candidate) => !gone.has(id);
  return order.slice(index).find(stays) ?? order.slice(0, index).findLast(stays);
}
