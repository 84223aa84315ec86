import { z } from 'zod';
import {
  ById,
  getHistory,
  getMe,
  getMemory,
  listWhere,
  notFound,
  parseInput,
  Query,
  searchWhere,
  TimeInput,
  type Memory,
  type MemoryVersion,
} from '#contracts';
import { refuseField } from '../relay/failures.js';
import { coerceFields } from '../relay/input-schema.js';
import { always, unsupported, type Ask, type Handler } from './exchange.js';
import { selectionOf } from './filters.js';
import { toHistory, toMem0 } from './shapes.js';

const Filters = z.record(z.string(), z.unknown(), {
  error: 'must be an object, such as {"user_id": "alice"}',
});

const selecting = {
  filters: Filters,
  categories: z.array(z.string()).nullish(),
  fields: z.array(z.string()).nullish(),
  latest_only: always(true, 'a superseded memory is left out'),
  output_format: z.literal('v1.1').nullish(),
  // Names the integration, for mem0's own statistics.
  source: z.string().nullish(),
};

const Search = z.strictObject({
  query: Query.min(1, 'must not be empty'),
  ...selecting,
  metadata: Filters.nullish(),
  top_k: z.int().min(1).max(200).nullish(),
  threshold: z.number().min(0).max(1).nullish(),
  rerank: z.boolean().nullish(),
  keyword_search: always(true, 'every search is by words and by meaning'),
  show_expired: always(false, 'an expired memory is in no search'),
  reference_date: unsupported('words such as "last week" count from now'),
});

const DayOrTime = z.union([z.iso.date(), TimeInput], { error: 'must be an ISO 8601 date or time' });

const Listing = z.strictObject({
  ...selecting,
  page: z.int32().min(1).default(1),
  page_size: z.int().min(1).max(200).default(100),
  start_date: DayOrTime.nullish(),
  end_date: DayOrTime.nullish(),
  show_expired: z.boolean().nullish(),
});

const unlessEmpty = (list: string[] | null | undefined) => (list?.length ? list : undefined);

function shown(memory: Memory, fields: string[] | null | undefined): object {
  const whole = toMem0(memory);
  if (!fields?.length) return whole;
  const unknown = fields.find((field) => field !== 'score' && !Object.hasOwn(whole, field));
  if (unknown)
    throw refuseField(`fields.${unknown}`, `is not supported; use ${Object.keys(whole).join(', ')}`);
  return Object.fromEntries(Object.entries(whole).filter(([name]) => name === 'id' || fields.includes(name)));
}

/** With no address in it, because mem0's clients would send that to their telemetry. */
export const ping: Handler = async (ask) => {
  const { workspace } = await ask(getMe, {});
  return { status: 'ok', org_id: workspace, project_id: workspace, user_email: null };
};

export const search: Handler = async (ask, fields) => {
  const input = parseInput(Search, fields);
  const { where, subject, isSubjectRequired, spansUsers } = selectionOf(input.filters, {
    metadata: input.metadata,
    categories: unlessEmpty(input.categories),
  });
  if (spansUsers)
    throw refuseField('filters.user_id', 'must name one end user, since a search never mixes them');
  const { items, withheld, degraded } = await ask(searchWhere, {
    query: input.query,
    where,
    subject,
    subject_alone: isSubjectRequired,
    limit: input.top_k ?? undefined,
    min_score: input.threshold ?? 0,
    rerank: input.rerank ?? false,
  });
  const results = items.map(({ memory, score }) => ({ ...shown(memory, input.fields), score }));
  return { results, withheld, degraded };
};

export const getAll: Handler = async (ask, fields) => {
  const { page, page_size, ...input } = parseInput(Listing, coerceFields(Listing, fields));
  const { where, subject, isSubjectRequired } = selectionOf(input.filters, {
    categories: unlessEmpty(input.categories),
    created_at: input.start_date && { gte: input.start_date },
    timestamp: input.end_date && { lte: input.end_date },
  });
  const { items, count } = await ask(listWhere, {
    where,
    subject: isSubjectRequired ? subject : undefined,
    with_expired: input.show_expired ?? false,
    offset: (page - 1) * page_size,
    limit: page_size,
  });
  const linkTo = (number: number) => `/v3/memories/?page=${number}&page_size=${page_size}`;
  return {
    count,
    next: page * page_size < count ? linkTo(page + 1) : null,
    previous: page > 1 ? linkTo(page - 1) : null,
    results: items.map((memory) => shown(memory, input.fields)),
  };
};

/** mem0's `delete` hides a memory, so a hidden one is not there. */
export async function undeleted(ask: Ask, id: string): Promise<Memory> {
  const memory = await ask(getMemory, { id });
  if (!memory.is_current && !memory.valid_until) throw notFound('memory');
  return memory;
}

export const get: Handler = async (ask, fields) => toMem0(await undeleted(ask, parseInput(ById, fields).id));

export const history: Handler = async (ask, fields) => {
  const { id } = parseInput(ById, fields);
  const versions: MemoryVersion[] = [];
  let cursor: string | undefined;
  do {
    const page = await ask(getHistory, { id, limit: 200, cursor });
    versions.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return toHistory(versions);
};
