import { describe, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { proposeChange, RENT, storeFact } from '../../testing/e2e/changes.js';
import { envFor, hasScript, inboxInTerminal, vouch } from './command.js';

const isCurrent = async (owner, { id }) => (await owner.ok.get(`/memories/${id}`)).is_current;

describe('changing facts from the command line', () => {
  it.skipIf(!hasScript)('T1 T3 warns, offers the old scope, and supersedes with one key', async () => {
    const owner = await newWorkspace();
    const old = await storeFact(owner, RENT.old);
    await proposeChange(owner, RENT.new, { scope: 'personal' });

    const screen = await inboxInTerminal(owner.token, [
      ['[a]pprove  [o]ld scope (general)', 'o'],
      ['[a]pprove and supersede 1', 'a'],
    ]);
    expect(screen).toMatch(
      /Replaces: scope general.*\s+\| The office rent is \$3,000.*\s+WARNING: Readers of/,
    );
    expect(await owner.all('/memories')).toMatchObject([
      { content: RENT.new, scope: 'general', supersedes: [old.id] },
    ]);
  });

  it.skipIf(!hasScript)('T3 ends nothing with the one key while there is a warning', async () => {
    const owner = await newWorkspace();
    const old = await storeFact(owner, RENT.old);
    await proposeChange(owner, RENT.new, { scope: 'personal' });
    const screen = await inboxInTerminal(owner.token, [
      ['[q]uit', 'f'],
      ['[y]es', 'n'],
      ['[q]uit', 'a'],
    ]);
    expect([screen, await isCurrent(owner, old)]).toEqual([expect.stringContaining('1 approved'), true]);
  });

  it('T3 refuses a script that would take a fact from its readers, unless it is forced', async () => {
    const owner = await newWorkspace();
    const env = envFor(owner.token);
    const old = await storeFact(owner, RENT.old);
    const { id } = await proposeChange(owner, RENT.new, { scope: 'personal' });
    const approval = ['inbox', 'approve', id, '--supersedes', old.id];

    expect(await vouch(approval, env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Readers of general would lose'),
    });
    expect(await isCurrent(owner, old)).toBe(true);
    expect((await vouch([...approval, '--force'], env)).code).toBe(0);
    expect(await isCurrent(owner, old)).toBe(false);
  });

  it('T2 T4 T6 T7 remembers a successor in the old scope, a due date and an expiry', async () => {
    const owner = await newWorkspace();
    const env = envFor(owner.token);
    const old = await storeFact(owner, RENT.old);
    await vouch(['remember', RENT.new, '--supersedes', old.id], env);
    expect(await owner.all('/memories')).toMatchObject([{ scope: 'general', supersedes: [old.id] }]);
    for (const command of ['search', 'context']) {
      const { stdout } = await vouch([command, 'office rent', '--as-of', '2024-06-01'], env);
      expect([stdout.includes('3,000'), stdout.includes('3,400')], command).toEqual([true, false]);
    }

    const dates = ['--due', '2020-05-04', '--expires', '2999-01-01'];
    const { stdout } = await vouch(
      ['remember', 'Send the media plan.', '--type', 'commitment', ...dates],
      env,
    );
    expect(stdout).toContain('OVERDUE since 2020-05-04 · expires 2999-01-01');
  });
});
