import { z } from 'zod';
import { Id } from '#contracts';
import { decodeCursor, empty, raw, sql, type Sql } from '#platform';

/** "and the column is one of these", or nothing for an absent filter. A lone value keeps an index's order usable. */
export function andOneOf(column: string, values: readonly string[] | undefined): Sql {
  if (!values?.length) return empty;
  return values.length === 1
    ? sql`and ${raw(column)} = ${values[0]}`
    : sql`and ${raw(column)} = any(${values})`;
}

export const andOverlaps = (column: string, values: readonly string[] | undefined): Sql =>
  values?.length ? sql`and ${raw(column)} && ${values}::text[]` : empty;

/** For a list that runs from the highest number down. */
export function andBelowCursor(column: string, cursor: string | undefined): Sql {
  const last = decodeCursor(z.int(), cursor);
  return last === undefined ? empty : sql`and ${raw(column)} < ${last}::bigint`;
}

/** The end of a query for one page in the order of an id, with the row beyond it by which `toPage` knows of more. */
export function andPageById(
  column: string,
  order: 'asc' | 'desc',
  { cursor, limit }: { cursor?: string; limit: number },
): Sql {
  const last = decodeCursor(Id, cursor);
  const beyond = last ? sql`and ${raw(column)} ${raw(order === 'asc' ? '>' : '<')} ${last}` : empty;
  return sql`${beyond} order by ${raw(column)} ${raw(order)} limit ${limit + 1}`;
}
