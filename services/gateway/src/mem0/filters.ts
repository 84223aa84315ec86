// mem0's filters, as JSON path predicates on the fields that `meets` lists.
import { isStorable, Subject, TimeInput } from '#contracts';
import { refuseField } from '../relay/failures.js';
import { isFields, type Fields } from '../relay/json.js';
import { isDay, noEntity } from './exchange.js';
import { NO_RUN } from './shapes.js';

const LONGEST_FILTER = 20_000;
const LONGEST_LIST = 200;
const DAY_MS = 86_400_000;
const ENTITIES = ['user_id', 'agent_id', 'app_id', 'run_id'];
const LOGIC = ['AND', 'OR', 'NOT'];
const SIGNS = new Map(Object.entries({ eq: '==', gt: '>', gte: '>=', lt: '<', lte: '<=' }));

const ID = ['eq', 'ne', 'in'];
const TIME = ['eq', 'ne', 'gt', 'gte', 'lt', 'lte'];
const WORDS = ['contains', 'icontains'];

interface Field {
  path: string;
  operators: string[];
  /** What a bare value means. Default: `eq`. */
  bare?: string;
}

const FIELDS = new Map<string, Field>([
  ['user_id', { path: '$.subject', operators: ID }],
  ['run_id', { path: `$.session_id ? (!(@ starts with "${NO_RUN}"))`, operators: ID }],
  ['agent_id', { path: '$.metadata.agent_id', operators: ID }],
  ['app_id', { path: '$.metadata.app_id', operators: ID }],
  ['memory_ids', { path: '$.id', operators: ID }],
  ['created_at', { path: '$.occurred_at', operators: TIME }],
  ['timestamp', { path: '$.occurred_at', operators: TIME }],
  ['updated_at', { path: '$.updated_at', operators: TIME }],
  ['categories', { path: '$.labels', operators: [...ID, ...WORDS] }],
  ['keywords', { path: '$.content', operators: WORDS, bare: 'icontains' }],
]);
const METADATA_OPERATORS = [...TIME, 'in', ...WORDS];

const all = (tests: string[]) => `(${tests.join(' && ') || '1 == 1'})`;
const any = (tests: string[]) => `(${tests.join(' || ') || '1 == 0'})`;
/** Through `exists`, a missing field or one of another type is false, and not unknown, so `NOT` can turn it. */
const has = (path: string, test: string) => `exists(${path} ? (${test}))`;

function literal(name: string, value: unknown): string {
  if (['string', 'number', 'boolean'].includes(typeof value)) return JSON.stringify(value);
  throw refuseField(name, 'must be a string, a number, true or false');
}

/** A bare date stands for that whole day, in UTC. */
function timeTest(name: string, operator: string, value: unknown): string {
  const time = TimeInput.safeParse(value).data;
  if (!time) throw refuseField(name, 'must be an ISO 8601 date or time');
  const first = Date.parse(time);
  const last = isDay(value) ? first + DAY_MS - 1 : first;
  if (operator === 'eq') return `@ >= ${first} && @ <= ${last}`;
  return `@ ${SIGNS.get(operator)} ${operator === 'gt' || operator === 'lte' ? last : first}`;
}

function compare(name: string, field: Field, operator: string, value: unknown): string {
  const { path, operators } = field;
  if (operator === 'ne') return `!(${compare(name, field, 'eq', value)})`;
  if (operator === 'in') {
    if (!Array.isArray(value) || value.length > LONGEST_LIST)
      throw refuseField(name, `must be a list of at most ${LONGEST_LIST} values`);
    return any(value.map((one) => compare(name, field, 'eq', one)));
  }
  if (operator === 'eq' && value === '*') return `exists(${path})`;
  if (operator === 'eq' && value === null) return `!(exists(${path}))`;
  if (operators === TIME) return has(path, timeTest(name, operator, value));
  if (!WORDS.includes(operator)) return has(path, `@ ${SIGNS.get(operator)} ${literal(name, value)}`);
  if (typeof value !== 'string') throw refuseField(name, 'must be a string');
  return has(path, `@ like_regex ${literal(name, value)} flag "${operator === 'contains' ? 'q' : 'iq'}"`);
}

function fieldTest(name: string, field: Field, wish: unknown): string {
  const bare = Array.isArray(wish) ? 'in' : (field.bare ?? 'eq');
  const tests = Object.entries(isFields(wish) ? wish : { [bare]: wish }).map(([operator, value]) => {
    if (field.operators.includes(operator)) return compare(name, field, operator, value);
    throw refuseField(`${name}.${operator}`, `is not supported; use ${field.operators.join(', ')}`);
  });
  if (tests.length === 0) throw refuseField(name, 'must not be empty');
  return all(tests);
}

function metadataTest(name: string, wishes: unknown): string {
  if (!isFields(wishes)) throw refuseField(name, 'must be an object');
  return all(
    Object.entries(wishes).map(([key, wish]) => {
      const field = { path: `$.metadata.${JSON.stringify(key)}`, operators: METADATA_OPERATORS };
      return fieldTest(`${name}.${key}`, field, wish);
    }),
  );
}

function partsOf(name: string, value: unknown): Fields[] {
  const parts = [value].flat();
  if (parts.length > 0 && parts.every(isFields)) return parts;
  throw refuseField(name, 'must be a list of filters');
}

function predicateOf(filters: Fields): string {
  return all(
    Object.entries(filters).map(([key, value]) => {
      const name = `filters.${key}`;
      if (LOGIC.includes(key)) {
        const parts = partsOf(name, value).map(predicateOf);
        return key === 'AND' ? all(parts) : key === 'OR' ? any(parts) : `!${any(parts)}`;
      }
      if (key === 'metadata') return metadataTest(name, value);
      const field = FIELDS.get(key);
      if (field) return fieldTest(name, field, value);
      throw refuseField(name, `is not supported; use ${[...FIELDS.keys(), 'metadata'].join(', ')}`);
    }),
  );
}

interface Leaf {
  key: string;
  wish: unknown;
  /** The operators above it that make it less than a requirement. */
  under: string[];
}

const leavesOf = (filters: Fields, under: string[] = []): Leaf[] =>
  Object.entries(filters).flatMap(([key, wish]) => {
    if (!LOGIC.includes(key)) return { key, wish, under };
    const parts = partsOf(key, wish);
    const requiresEach = key === 'AND' || (key === 'OR' && parts.length === 1);
    return parts.flatMap((part) => leavesOf(part, requiresEach ? under : [...under, key]));
  });

/** The end user that a condition on `user_id` names, if it names exactly one. */
function userIn({ wish, under }: Leaf): string | undefined {
  const named = isFields(wish) && Object.keys(wish).length === 1 ? (wish.eq ?? wish.in) : wish;
  const [user, ...others] = [named].flat();
  const isOne = others.length === 0 && user !== '*' && !under.includes('NOT');
  return isOne && Subject.safeParse(user).data === user ? (user as string | undefined) : undefined;
}

export interface Selection {
  /** Nothing where `subject` says it all, which spares a search the check of each hit. */
  where: string | undefined;
  /** The one end user that the filters name. */
  subject: string | undefined;
  /** Whether every match must be about that end user. */
  isSubjectRequired: boolean;
  /** Whether the filters ask about end users in another way than by naming one. */
  spansUsers: boolean;
}

/** `options` are further filters that must hold, such as a request's `categories`. */
export function selectionOf(given: Fields, options: Fields = {}): Selection {
  const further = Object.entries(options).filter(([, value]) => value != null);
  const filters = further.length > 0 ? { AND: [given, Object.fromEntries(further)] } : given;
  if (JSON.stringify(filters).length > LONGEST_FILTER)
    throw refuseField('filters', 'must be at most 20,000 characters as JSON');
  if (!isStorable(filters))
    throw refuseField('filters', 'must not contain a NUL character or a lone surrogate');
  const where = predicateOf(filters);
  const leaves = leavesOf(filters);
  if (!leaves.some(({ key }) => ENTITIES.includes(key))) throw noEntity('filters');

  const aboutUsers = leaves.filter(
    ({ key, wish, under }) => key === 'user_id' && (wish !== null || under.includes('NOT')),
  );
  const users = new Set(aboutUsers.map(userIn));
  const spansUsers = users.size > 1 || users.has(undefined);
  const [subject] = spansUsers ? [] : users;
  const isSubjectRequired = subject !== undefined && aboutUsers.some(({ under }) => under.length === 0);
  const saysNoMore = isSubjectRequired && leaves.length === aboutUsers.length;
  return { where: saysNoMore ? undefined : where, subject, isSubjectRequired, spansUsers };
}
