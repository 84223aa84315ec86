import sql, { join, type Sql } from 'sql-template-tag';

/** By name. A lock that is `shared` keeps out only those who want it `alone`. */
export interface Locks {
  alone?: string[];
  shared?: string[];
}

const waitAtMost = (ms: number) => sql`set_config('lock_timeout', ${String(Math.ceil(ms))}, true)`;

/** Takes them in the order of their names, so that two transactions never wait for each other. */
export function takeLocks({ alone = [], shared = [] }: Locks, withinMs: number, laterWithinMs: number): Sql {
  const locks = [...new Set([...alone, ...shared])]
    .sort()
    .map((name) =>
      alone.includes(name)
        ? sql`pg_advisory_xact_lock(hashtextextended(${name}, 0))`
        : sql`pg_advisory_xact_lock_shared(hashtextextended(${name}, 0))`,
    );
  return sql`select ${join([waitAtMost(withinMs), ...locks, waitAtMost(laterWithinMs)])}`;
}

/** Selects `is_shareable`: whether nobody has any of these locks alone. */
export const tryToShare = ({ alone = [], shared = [] }: Locks): Sql => sql`
  select bool_and(pg_try_advisory_xact_lock_shared(hashtextextended(name, 0))) as is_shareable
  from unnest(${[...alone, ...shared]}::text[]) name`;

export const isLockTimeout = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && error.code === '55P03';

export const keepsOut = ({ alone = [] }: Locks, other: Locks): boolean =>
  alone.some((name) => other.alone?.includes(name) === true || other.shared?.includes(name));

export const exclude = (one: Locks, other: Locks): boolean => keepsOut(one, other) || keepsOut(other, one);
