import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const readIfStillThere = (path) => {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
};

/** Every place that holds the word: tables of any schema, JetStream's files and the services' log. */
export async function tracesOf(stack, word) {
  const traces = [];
  const tables = await stack.sql(
    `select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname not in ('pg_catalog', 'information_schema')`,
  );
  const [{ holding }] = await stack.sql(
    `select array_remove(array[${tables.map(({ name }) => `(select '${name}' from ${name} row where row::text ilike $1 limit 1)`).join(', ')}], null) as holding`,
    [`%${word}%`],
  );
  traces.push(...holding);

  const streamFiles = readdirSync(stack.dataDir, { recursive: true }).filter((path) =>
    /jetstream.*\.blk$/.test(path),
  );
  if (streamFiles.length === 0) throw new Error('Found no JetStream files to search.');
  traces.push(...streamFiles.filter((path) => readIfStillThere(join(stack.dataDir, path)).includes(word)));
  if (stack.log().includes(word)) traces.push('the log');
  return traces;
}
