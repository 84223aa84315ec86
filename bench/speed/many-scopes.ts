import { load, PATIENCE_MS, type Stage } from './loading.js';
import { makeNotes } from './notes.js';
import { heading, report, reportTiming } from './report.js';
import { race, vouchSide } from './sides.js';

const SCOPES = 5000;
const SCOPE = 'few-notes';
const NOTES = 200;

/** Two workspaces that differ only in their number of scopes, all of which the caller may read. */
export async function measureManyScopes({ vouch, onProgress }: Stage): Promise<void> {
  heading(`Search of ${NOTES} memories, in a workspace with ${SCOPES} other scopes`);
  const notes = makeNotes(NOTES, 5);
  const sideWith = async (scopes: number) => {
    const owner = await vouch.newWorkspace();
    const { id } = await owner.addScope('first');
    await vouch.sql(
      `insert into governance.scopes (id, workspace_id, slug, name, kind)
       select gen_random_uuid(), workspace_id, 'client-' || n, 'Client ' || n, 'client'
       from governance.scopes, generate_series(1, $2::int) n where id = $1`,
      [id, scopes],
    );
    await load({ vouch, owner, onProgress }, SCOPE, notes, true);
    await owner.idle(PATIENCE_MS);
    return vouchSide(`With ${scopes} client scopes, no rerank`, owner, [SCOPE], false);
  };
  const [few, many] = [await sideWith(5), await sideWith(SCOPES)];
  const timingOf = await race([few, many], { warmUp: notes, timed: notes }, onProgress);
  [few, many].map(timingOf).forEach(reportTiming);
  report({ label: '  p95, times that with 5', value: timingOf(many).p95 / timingOf(few).p95, atMost: 2 });
}
