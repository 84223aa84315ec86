import { z } from 'zod';
import {
  editMemory,
  eraseSubject,
  hideMemory,
  Id,
  listWhere,
  MetadataInput,
  parseInput,
  Text,
  VouchError,
} from '#contracts';
import { refuseField } from '../relay/failures.js';
import type { Fields } from '../relay/json.js';
import { ENTITY_IDS, ExpirationDate, noEntity, unsupported, type Ask, type Handler } from './exchange.js';
import { selectionOf } from './filters.js';
import { undeleted } from './read.js';
import { toMem0, toWaiting } from './shapes.js';

const PAGE = 200;
const MOST_HIDDEN_AT_ONCE = 1000;

const Update = z.strictObject({
  id: Id,
  text: Text.nullish(),
  metadata: MetadataInput.nullish(),
  expiration_date: ExpirationDate.nullish(),
  timestamp: unsupported('a memory keeps the time that it was added with'),
});

const Deletion = z.strictObject({
  id: Id,
  delete_linked: z
    .literal('false', 'is not supported; what a memory superseded is in no recall anyway')
    .optional(),
});

const Entities = z.strictObject(ENTITY_IDS);

export const update: Handler = async (ask, fields) => {
  const { id, text, metadata, expiration_date } = parseInput(Update, fields);
  const before = await undeleted(ask, id);
  // To mem0 these two are not metadata, so new metadata leaves them as they are.
  const ids = Object.entries(before.metadata).filter(([name]) => name === 'agent_id' || name === 'app_id');
  const edited = await ask(editMemory, {
    id,
    content: text ?? undefined,
    metadata: metadata ? { ...Object.fromEntries(ids), ...metadata } : undefined,
    expires_at: expiration_date,
  });
  return toMem0(edited);
};

async function hide(ask: Ask, ids: string[]) {
  const outcomes = [];
  for (const id of ids) outcomes.push(await ask(hideMemory, { id }));
  const proposals = outcomes.flatMap((outcome) => ('candidate' in outcome ? outcome.candidate : []));
  const pending_review = proposals.filter(({ status }) => status === 'pending_review').map(toWaiting);
  const hidden = outcomes.length - proposals.length;
  return {
    message: `${hidden} deleted, ${pending_review.length} waiting for a person's review.`,
    pending_review,
  };
}

export const deleteOne: Handler = async (ask, fields) => {
  const { id } = await undeleted(ask, parseInput(Deletion, fields).id);
  return { ...(await hide(ask, [id])), cascade_count: 0 };
};

/** Python's client puts `filters` in the URL as a dictionary's `repr`. */
function idsIn(filters: unknown): Fields {
  const PAIR = /'(\w+)': '([^'\\]*)'/g;
  if (typeof filters !== 'string' || !/^\{[, ]*\}$/.test(filters.replace(PAIR, '')))
    throw refuseField(
      'filters',
      'may hold only plain ids here; pass user_id, agent_id, app_id or run_id instead',
    );
  return Object.fromEntries([...filters.matchAll(PAIR)].map(([, name = '', id]) => [name, id]));
}

async function idsOfMatches(ask: Ask, filters: Fields): Promise<string[]> {
  const { where, subject } = selectionOf(filters);
  const ids: string[] = [];
  for (let offset = 0; ; offset += PAGE) {
    const { items, count } = await ask(listWhere, {
      where,
      subject,
      with_expired: true,
      offset,
      limit: PAGE,
    });
    if (count > MOST_HIDDEN_AT_ONCE)
      throw new VouchError('too_large', 'Over 1,000 memories match. Name more ids, or a user_id alone.');
    ids.push(...items.map(({ id }) => id));
    if (offset + PAGE >= count) return ids;
  }
}

/** A `user_id` alone is a request to forget that person, which hiding would not meet. */
export const deleteAll: Handler = async (ask, { filters = '{}', ...fields }) => {
  const inFilters = idsIn(filters);
  const repeated = Object.keys(inFilters).find((name) => Object.hasOwn(fields, name));
  if (repeated) throw refuseField(repeated, 'is in filters too');
  const ids = parseInput(Entities, { ...fields, ...inFilters });
  const { length } = Object.keys(ids);
  if (length === 0) throw noEntity('request');
  if (length > 1 || !ids.user_id) return hide(ask, await idsOfMatches(ask, ids));
  const { memories } = await ask(eraseSubject, { subject: ids.user_id });
  return { message: `${memories} erased, with all else about this end user.` };
};

const Entity = z.strictObject({ type: z.enum(['user', 'agent', 'app', 'run']), name: z.string() });

export const deleteEntity: Handler = async (ask, fields) => {
  const { type, name } = parseInput(Entity, fields);
  return deleteAll(ask, { [`${type}_id`]: name });
};
