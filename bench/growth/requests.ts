import type { Client } from '../../testing/index.js';
import type { Note } from '../speed/notes.js';
import {
  COMMON_TAG,
  CROWDED_SCOPE,
  LARGE_SCOPE,
  RARE_TAG,
  scopeName,
  subjectName,
  type Size,
} from './fill.js';

export interface Filled {
  size: Size;
  owner: Client;
  /** An ordinary key of the owner's. */
  key: Client;
  memoryIds: string[];
}

/** `turn` picks the scope, the subject and the memory. `note` is in the seed, and `news` is in no scope yet. */
export type Request = (side: Filled, given: { turn: number; note: Note; news: string }) => Promise<unknown>;

/** An answer that is degraded or empty would be quick for the wrong reason. */
async function full(asking: Promise<unknown>): Promise<void> {
  const { degraded, items } = (await asking) as { degraded?: boolean; items?: unknown[] };
  if (degraded)
    throw new Error('Search is degraded, so its time would mean nothing. Are the models present?');
  if (items?.length === 0 && degraded === undefined) throw new Error('A listing is empty.');
}

const get =
  (path: (side: Filled, turn: number) => string): Request =>
  (side, { turn }) =>
    full(side.owner.ok.get(path(side, turn)));

const evenSubject = ({ subjects }: Size, turn: number) => 2 * (turn % Math.floor(subjects / 2));

const ofSubject = (size: Size, turn: number) => {
  const number = evenSubject(size, turn) + 1;
  return { scopes: [scopeName(number, size)], subject: subjectName(number) };
};

const inCrowd = (size: Size, turn: number) => ({
  scopes: [CROWDED_SCOPE],
  subject: subjectName(evenSubject(size, turn)),
});

const recall =
  (path: string, fields: (size: Size, turn: number) => object): Request =>
  ({ key, size }, { turn, note }) =>
    full(key.ok.post(path, { query: note.question, ...fields(size, turn) }));

const inScope = (size: Size, turn: number) => ({ scopes: [scopeName(turn, size)] });

/** Writes come last, so that the checks that follow them slow no read. */
export const REQUESTS: Record<string, Request> = {
  'Search in a scope': recall('/search', inScope),
  'Search for a subject': recall('/search', ofSubject),
  'Search in the large scope': recall('/search', () => ({ scopes: [LARGE_SCOPE] })),
  'Search in the crowded scope': recall('/search', inCrowd),
  'The same as of a time': recall('/search', (size, turn) => ({ ...inCrowd(size, turn), as_of: new Date() })),
  'The newest in the crowded scope': ({ key, size }, { turn }) =>
    full(key.ok.post('/search', inCrowd(size, turn))),
  'The newest in the large scope': ({ key }) => full(key.ok.post('/search', { scopes: [LARGE_SCOPE] })),
  'Context in the crowded scope': recall('/context', inCrowd),
  'Context in a scope': recall('/context', inScope),
  'Context for a subject': recall('/context', ofSubject),
  'One memory': get(({ memoryIds }, turn) => `/memories/${memoryIds[turn % memoryIds.length]}`),
  'A page of all memories': get(() => '/memories'),
  'A page of a scope': get(({ size }, turn) => `/memories?scope=${scopeName(turn, size)}`),
  'A page of a subject': get(({ size }, turn) => `/memories?subject=${ofSubject(size, turn).subject}`),
  'A page of a rare tag': get(() => `/memories?tag=${RARE_TAG}`),
  'A page of a common tag': get(() => `/memories?tag=${COMMON_TAG}`),
  'The brief of a scope': get(({ size }, turn) => `/scopes/${scopeName(turn, size)}/brief`),
  'The brief of the large scope': get(() => `/scopes/${LARGE_SCOPE}/brief`),
  'A brief in the crowded scope': get(
    ({ size }, turn) => `/scopes/${CROWDED_SCOPE}/brief?subject=${inCrowd(size, turn).subject}`,
  ),
  'The inbox': get(() => '/memory-candidates'),
  "A key's proposals that are already known": ({ key }) =>
    key.ok.get('/memory-candidates?already_known=true'),
  Status: get(() => '/status'),
  'A quick note': ({ owner, size }, { turn, news }) =>
    owner.ok.post('/memories', { content: news, scope: scopeName(turn, size), quick: true }),
  'A proposal': ({ key, size }, { turn, news }) =>
    key.ok.post('/memory-candidates', { content: news, scope: scopeName(turn, size) }),
};
