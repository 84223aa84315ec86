import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { newWorkspace, stack } from '../../testing/e2e/index.js';

const addEntry = (owner) => owner.addScope(`s-${randomUUID()}`);

async function workspaceWithLog() {
  const owner = await newWorkspace();
  await Promise.all([1, 2, 3, 4].map(() => addEntry(owner)));
  await owner.idle();
  const [{ workspace_id }] = await stack.sql('select workspace_id from audit.entries where actor_id = $1', [
    owner.id,
  ]);
  const verify = (head?) => owner.ok.get(`/audit/verify${head ? `?head=${head}` : ''}`);
  const before = await verify();
  expect(before).toMatchObject({ valid: true, first_invalid_seq: null });
  return {
    owner,
    before,
    verify,
    /** Runs a statement whose `$1` is the workspace. */
    tamper: (statement, ...values) => stack.sql(statement, [workspace_id, ...values]),
    /** The verdict must stand when the log has grown, too. */
    async expectBrokenAt(seq, head?) {
      const broken = { valid: false, first_invalid_seq: seq };
      expect(await verify(head)).toMatchObject(broken);
      await addEntry(owner);
      await owner.idle();
      expect(await verify(head)).toMatchObject(broken);
    },
  };
}

const CUT_TAIL = 'delete from audit.entries where workspace_id = $1 and seq > 3';
const DELETE_HEAD = 'delete from audit.heads where workspace_id = $1';

describe('the audit chain', () => {
  it('U2 verifies, and accepts an earlier head after more entries', async () => {
    const { owner, before, verify } = await workspaceWithLog();
    expect(before.entries).toBe((await owner.all('/audit')).length);
    await addEntry(owner);
    await owner.idle();
    const after = await verify(before.head);
    expect(after).toMatchObject({ valid: true, entries: before.entries + 1 });
    expect(after.head).not.toBe(before.head);
    expect((await owner.get('/audit/verify?head=nonsense')).status).toBe(400);
  });

  it('U2 stays valid while entries are being appended', async () => {
    const { owner, before, verify } = await workspaceWithLog();
    const rounds = Array.from({ length: 30 }, () => addEntry(owner).then(() => verify(before.head)));
    expect((await Promise.all(rounds)).filter(({ valid }) => !valid)).toEqual([]);
    await owner.idle();
    expect(await verify()).toMatchObject({ valid: true, entries: before.entries + 30 });
  });

  it('U2 names the entry in which any one column was changed', async () => {
    const { tamper, verify } = await workspaceWithLog();
    const changes = {
      workspace_id: randomUUID(),
      seq: 1000,
      fact_id: randomUUID(),
      at: '2020-01-01T00:00:00Z',
      action: 'memory.created',
      actor_kind: 'system',
      actor_id: randomUUID(),
      actor_person_id: null,
      target_id: randomUUID(),
      details: '{"scope":"other"}',
      hash: '0'.repeat(64),
    };
    const [row] = await tamper(
      `select * from audit.entries where workspace_id = $1 and action = 'scope.created' order by seq desc offset 1 limit 1`,
    );
    expect(Object.keys(changes)).toEqual(Object.keys(row));

    for (const [column, value] of Object.entries(changes)) {
      const [{ original }] = await stack.sql(
        `select ${column}::text as original from audit.entries where hash = $1`,
        [row.hash],
      );
      const set = (to) =>
        stack.sql(`update audit.entries set ${column} = $1 where fact_id = $2 or hash = $3`, [
          to,
          row.fact_id,
          row.hash,
        ]);
      await set(value);
      expect(await verify(), column).toMatchObject({ valid: false, first_invalid_seq: Number(row.seq) });
      await set(original);
      expect((await verify()).valid, column).toBe(true);
    }
  });

  it('U2 names a removed entry, also when the rest are renumbered', async () => {
    const { tamper, verify, expectBrokenAt } = await workspaceWithLog();
    await tamper('delete from audit.entries where workspace_id = $1 and seq = 3');
    expect((await verify()).first_invalid_seq).toBe(3);
    await tamper('update audit.entries set seq = 3 where workspace_id = $1 and seq = 4');
    await expectBrokenAt(3);
  });

  it.each([
    ['left as it is', []],
    ['deleted', [DELETE_HEAD]],
    [
      'pointed at what is left',
      [
        'update audit.heads set (seq, hash) = (select seq, hash from audit.entries where workspace_id = $1 and seq = 3) where workspace_id = $1',
      ],
    ],
  ])('U2 shows a cut-off tail with no earlier head, when the stored head is %s', async (_, statements) => {
    const { tamper, expectBrokenAt } = await workspaceWithLog();
    for (const statement of [CUT_TAIL, ...statements]) await tamper(statement);
    await expectBrokenAt(4);
  });

  it('U2 shows a log that was deleted whole', async () => {
    const { tamper, expectBrokenAt } = await workspaceWithLog();
    await tamper('delete from audit.entries where workspace_id = $1');
    await tamper(DELETE_HEAD);
    await expectBrokenAt(1);
  });

  it('U2 shows a log that was put back to an older copy, given a head from in between', async () => {
    const { owner, before, tamper, verify, expectBrokenAt } = await workspaceWithLog();
    const [old] = await tamper('select seq, hash, seal from audit.heads where workspace_id = $1');
    await addEntry(owner);
    await owner.idle();
    const { head } = await verify();
    await tamper('delete from audit.entries where workspace_id = $1 and seq > $2', old.seq);
    await tamper(
      'update audit.heads set seq = $2, hash = $3, seal = $4 where workspace_id = $1',
      old.seq,
      old.hash,
      old.seal,
    );
    expect(await verify()).toEqual(before);
    await expectBrokenAt(before.entries + 1, head);
  });
});
