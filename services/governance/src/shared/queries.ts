import { ArrayOverlap, In, Raw, type EntityTarget, type QueryDeepPartialEntity as Values } from 'typeorm';
import type { FindOperator, FindOptionsRelations, FindOptionsWhere, SelectQueryBuilder } from 'typeorm';
import { z } from 'zod';
import { Id, type Page } from '#contracts';
import { bulk, raw, sql, type Sql, Database, decodeCursor, toPage } from '#platform';

/** The database, or a transaction on it. */
export type Reader = Pick<Database, 'manager'>;

/** A statement takes at most 65,535 parameters, one for each value. */
const ROWS_PER_INSERT = 1000;
const DEFAULT = raw('default');
const CURSORS = { id: Id, person_id: Id, seq: z.int(), version: z.int32() };

export const definedIn = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

/** Filters for `select`. With no values they match every row. */
export const oneOf = <Value>(values?: Value[]) => (values?.length ? In(values) : undefined);
export const overlapping = (values?: string[]) => (values?.length ? ArrayOverlap(values) : undefined);

/** Postgres weighs each listed id as it plans, which for thousands takes longer than the query. */
const MOST_LISTED = 100;
let lists = 0;

/** `is true` keeps a long list a filter, so that another condition chooses the index. */
export function amongIds(ids: string[]): FindOperator<string> {
  if (ids.length <= MOST_LISTED) return In(ids);
  const name = `ids${lists++}`;
  return Raw((column) => `(${column} in (select unnest(cast(:${name} as uuid[])))) is true`, {
    [name]: `{${ids.join()}}`,
  });
}

/** Unlike `findOne` and `take`, this stays one statement when it joins. Its rows are named `item`. */
export const select = <Row extends object>(
  { manager }: Reader,
  entity: EntityTarget<Row>,
  where: FindOptionsWhere<Row> | FindOptionsWhere<Row>[],
  relations?: FindOptionsRelations<Row>,
) =>
  manager
    .createQueryBuilder(entity, 'item')
    .setFindOptions({ where: Array.isArray(where) ? where.map(definedIn) : definedIn(where), relations });

export async function pageBy<Column extends keyof typeof CURSORS, Row extends Record<Column, unknown>>(
  column: Column,
  order: 'ASC' | 'DESC',
  { cursor, limit }: { cursor?: string; limit: number },
  query: SelectQueryBuilder<Row>,
): Promise<Page<Row>> {
  const last = decodeCursor(CURSORS[column], cursor);
  if (last !== undefined) query.andWhere(`item.${column} ${order === 'ASC' ? '>' : '<'} :last`, { last });
  query.orderBy(`item.${column}`, order).limit(limit + 1);
  return toPage(await query.getMany(), limit, (row) => row[column]);
}

/** TypeORM's own builder would hold the event loop for 20 ms over a hundred memories. */
export function insertion<Row extends object>(
  { manager }: Reader,
  entity: EntityTarget<Row>,
  rows: Values<Row>[],
): Sql {
  const { dataSource } = manager;
  const { columns, tablePath } = dataSource.getMetadata(entity);
  const written = columns.filter(({ isInsert, isVirtualProperty }) => isInsert && !isVirtualProperty);
  const valuesOf = (row: object) =>
    written.map((column): unknown => {
      const value: unknown = Reflect.get(row, column.propertyName);
      return value === undefined ? DEFAULT : dataSource.driver.preparePersistentValue(value, column);
    });
  const names = written.map(({ databaseName }) => dataSource.driver.escape(databaseName));
  return sql`insert into ${raw(tablePath)} (${raw(names.join())}) values ${bulk(rows.map(valuesOf))}`;
}

export async function insertAll<Row extends object>(
  tx: Reader,
  entity: EntityTarget<Row>,
  rows: Values<Row>[],
) {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const { text, values } = insertion(tx, entity, rows.slice(start, start + ROWS_PER_INSERT));
    await tx.manager.query(text, values);
  }
}

/** False where a unique index already holds such a row. */
export async function insertIfNew<Row extends object>(
  tx: Reader,
  entity: EntityTarget<Row>,
  row: Values<Row>,
) {
  const insert = tx.manager.createQueryBuilder().insert().into(entity).values(row).orIgnore();
  return ((await insert.returning('true').updateEntity(false).execute()).raw as unknown[]).length > 0;
}
