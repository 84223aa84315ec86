import { describe, expect, it } from 'vitest';
import { Client, eventually, newWorkspace, PASSWORD, stack } from '../../testing/e2e/index.js';
import { envFor, vouch } from '../clients/command.js';
import { contents, found, propose, refusal, remember, session } from './steps.js';

const trySignIn = ({ slug }, { email }, password: string) =>
  new Client(stack.url).post('/auth/sign-in', { workspace: slug, email, password });

async function lockOut(workspace, person) {
  await Promise.all(Array.from({ length: 10 }, () => trySignIn(workspace, person, 'a guess')));
  expect(refusal(await trySignIn(workspace, person, PASSWORD))).toBe('429 rate_limited');
}

describe('passwords', () => {
  it('A12 lifts a lock-out with a new password', async () => {
    const owner = await newWorkspace();
    const va = await owner.addPerson('va');
    await lockOut(owner, va);
    await owner.ok.patch(`/people/${va.id}`, { password: 'a new password' });
    expect((await trySignIn(owner, va, 'a new password')).status).toBe(200);
  });

  it('A12 U1 lets whoever runs the installation reset a sole owner', async () => {
    const [owner, other] = [await newWorkspace(), await newWorkspace()];
    await other.addPerson('viewer', { email: owner.email });
    await lockOut(owner, owner);
    const reset = (args, env) =>
      vouch(['reset-password', owner.email.toUpperCase(), ...args], envFor(undefined, env));
    expect(await reset([], { DATABASE_URL: stack.databaseUrl })).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(other.slug),
    });

    const { stdout } = await reset(['--workspace', owner.slug], { VOUCH_DATA_DIR: stack.dataDir });
    expect((await owner.get('/me')).status).toBe(401);
    const back = new Client(stack.url, (await trySignIn(owner, owner, stdout.trim())).body.token);
    await back.idle();
    expect(await back.all('/audit?action=person.updated')).toMatchObject([
      { actor: { kind: 'operator' }, target_id: owner.id, details: { fields: ['password'] } },
    ]);
    expect((await trySignIn(other, owner, PASSWORD)).status).toBe(200);
  });

  it('A12 changes nothing with a wrong current password, and counts it as a guess', async () => {
    const owner = await newWorkspace();
    const change = (current_password) =>
      owner.patch(`/people/${owner.id}`, { password: 'a new password', current_password });
    expect(refusal(await change('a guess'))).toBe('403 forbidden');
    expect((await trySignIn(owner, owner, PASSWORD)).status).toBe(200);
    await Promise.all(Array.from({ length: 10 }, () => change('a guess')));
    expect(refusal(await change(PASSWORD))).toBe('429 rate_limited');
  });
});

describe('keys', () => {
  it.each(['client', 'team'])('A10 uses the one %s scope that it is narrowed to', async (kind) => {
    const owner = await newWorkspace();
    await owner.addScope('acme', kind);
    const { content } = await remember(owner, 'Acme pays late', { scope: 'acme' });
    const key = await owner.issueKey({ scopes: ['acme'] });
    const me = await key.ok.patch('/me', { active_client: null });
    expect(me.active_client).toBe(kind === 'client' ? 'acme' : null);
    expect(contents(await found(key, { query: 'Acme pays' }))).toEqual([content]);
    expect((await propose(key, 'Lunch is at noon')).scope).toBe('acme');
    expect((await key.ok.post('/sessions', session('s1', ['Hello.']))).scope).toBe('acme');
  });

  it('A4 shows its last use, whichever service it asked', async () => {
    const owner = await newWorkspace();
    const [, used] = [await owner.issueKey(), await owner.issueKey()];
    await found(used, { query: 'parking' });
    await eventually(async () => (await owner.all('/keys'))[0].last_used_at);
    expect(await owner.all('/keys')).toMatchObject([{ id: used.id }, { last_used_at: null }]);
  });

  it("A6 lists a person's scopes, and removed people, for the owner alone", async () => {
    const [owner, stranger] = [await newWorkspace(), await newWorkspace()];
    const [va, gone] = [await owner.addPerson('va'), await owner.addPerson('editor')];
    await owner.ok.delete(`/people/${gone.id}`);
    expect(await owner.all(`/scopes?person_id=${va.id}`)).toEqual(await va.all('/scopes'));
    expect(await owner.all('/people?removed=true')).toMatchObject([{ id: gone.id, name: gone.name }]);
    expect(refusal(await stranger.get(`/scopes?person_id=${va.id}`))).toBe('404 not_found');
    for (const path of [`/scopes?person_id=${owner.id}`, '/people?removed=true'])
      expect(refusal(await va.get(path))).toBe('403 forbidden');
  });
});
