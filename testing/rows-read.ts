import pg from 'pg';
import { vi } from 'vitest';
import { query } from '../cli/src/servers/query.js';

interface PlanNode {
  'Relation Name'?: string;
  'Actual Rows': number;
  'Actual Loops': number;
  'Rows Removed by Filter'?: number;
  Plans?: PlanNode[];
}

const ANY_READ = /^\s*(select|with)\b(?! set_config)/i;

function rowsIn(node: PlanNode): number {
  const each = node['Relation Name'] ? node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0) : 0;
  return (node.Plans ?? []).reduce((sum, child) => sum + rowsIn(child), each * node['Actual Loops']);
}

/** Runs `work`, and counts by EXPLAIN ANALYZE the rows of tables that its `counted` queries read. */
export async function rowsRead<Result>(databaseUrl: string, work: () => Promise<Result>, counted = ANY_READ) {
  const spy = vi.spyOn(pg.Client.prototype, 'query');
  const sent = spy.mock.calls as unknown as [unknown, unknown[]?][];
  const result = await work().finally(() => spy.mockRestore());
  const queries = sent.filter(([text]) => typeof text === 'string' && counted.test(text));
  if (queries.length === 0) throw new Error('No query was seen.');
  let rows = 0;
  for (const [text, values] of queries) {
    const explain = `explain (analyze, format json) ${String(text)}`;
    const [row] = await query<{ 'QUERY PLAN': [{ Plan: PlanNode }] }>(databaseUrl, explain, values);
    rows += row ? rowsIn(row['QUERY PLAN'][0].Plan) : 0;
  }
  return { result, rows };
}
