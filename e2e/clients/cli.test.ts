import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { REVISIONS } from '../../testing/doors/mcp-client.js';
import { vouchBin } from '../../cli/src/package.js';
import { freePort, newWorkspace, PASSWORD, stack } from '../../testing/e2e/index.js';
import { envFor, hasScript, inboxInTerminal, scratch, vouch } from './command.js';

let owner, env;
beforeAll(async () => {
  owner = await newWorkspace();
  env = envFor(owner.token);
});
const json = async (args, as = env) => JSON.parse((await vouch([...args, '--json'], as)).stdout);

describe('the command line', () => {
  it('keeps a sign-in in a private file, sends it to that server only, and ends it', async () => {
    const home = join(scratch.path, 'config');
    const saved = envFor(undefined, { XDG_CONFIG_HOME: home });
    expect((await vouch(['login', '--email', owner.email], saved, `${PASSWORD}\r\n`)).code).toBe(0);
    const file = join(home, 'vouch', 'credentials.json');
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const { token } = JSON.parse(readFileSync(file, 'utf8'));

    expect((await json(['doctor'], saved)).checks).toEqual(
      expect.arrayContaining([
        { name: 'sign-in', ok: true, detail: `Olive Owner (owner) in ${owner.slug}` },
        { name: 'governance', ok: true, detail: 'up' },
      ]),
    );
    const elsewhere = await vouch(['search'], { ...saved, VOUCH_URL: `${stack.url}/another` });
    expect(elsewhere).toMatchObject({ code: 3, stderr: expect.stringContaining('Not signed in') });

    await vouch(['logout'], saved);
    expect((await stack.anonymous.get('/me', { authorization: `Bearer ${token}` })).status).toBe(401);
  });

  it('remembers and recalls, and lets no stored text steer the terminal', async () => {
    const content =
      'The \u001b[31mharbour\u001b[0m office \u001b]0;title\u0007opens\u009b2J at nine every weekday.';
    const key = await owner.issueKey({ trusted: true });
    const stored = await vouch(['remember', '--scope', 'general', '--quick'], envFor(key.secret), content);
    expect(stored.stdout).toContain('Remembered');

    for (const args of [
      ['search', 'office'],
      ['context', 'office'],
      ['brief', 'general'],
      ['handoff', 'general'],
    ]) {
      const { code, stdout } = await vouch(args, env);
      expect([code, stdout], args[0]).toEqual([0, expect.stringContaining('harbour')]);
      expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
    }
    const { stdout } = await vouch(['search', '--json'], env);
    expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
    expect(JSON.parse(stdout).items[0].memory.content).toBe((await owner.all('/memories'))[0].content);
  });

  it('says by its exit code what kind of failure it met', async () => {
    const down = envFor(owner.token, { VOUCH_URL: `http://127.0.0.1:${await freePort()}` });
    const outcomes = await Promise.all([
      vouch(['search', '--limit', 'many'], env),
      vouch(['remember', 'x', '--type', 'rumour'], env),
      vouch(['keys'], envFor('vouch_key_unknown')),
      vouch(['brief', 'nobody', '--json'], env),
      vouch(['import', 'absent.jsonl'], env),
      vouch(['search'], down),
      vouch(['doctor'], down),
      vouch(['mcp'], env),
      vouch(['serach'], env),
    ]);
    expect(outcomes.map(({ code }) => code)).toEqual([2, 2, 3, 4, 4, 5, 1, 3, 2]);
    expect(JSON.parse(outcomes[3].stdout).code).toBe('not_found');
  });

  it('ingests a folder, carries on past a bad file, and reviews from a script', async () => {
    mkdirSync(join(scratch.path, 'notes/march'), { recursive: true });
    writeFileSync(join(scratch.path, 'notes/empty.txt'), '');
    writeFileSync(join(scratch.path, 'notes/photo.png'), 'not sent');
    writeFileSync(
      join(scratch.path, 'notes/march/réunion.txt'),
      '\ufeffDana: We decided to move the product launch to 12 May.\r\nLee: Thanks.\r\nDana: Bye.\r\n',
    );
    const { code, stdout, stderr } = await vouch(['ingest', 'notes', '--scope', 'general'], env);
    expect(stderr).toMatch(
      /Skipping 1 file.*\n\[1\/2\] notes\/empty.txt: refused.*\n\[2\/2\].*réunion.txt: accepted/,
    );
    expect([code, stdout]).toEqual([1, expect.stringMatching(/^1 file read: 1 proposed\. 1 failed\./)]);

    const [{ id }] = (await json(['inbox'])).items;
    const { items } = await json(['inbox', 'approve', id, '--into', owner.personalScope]);
    expect(items[0].memory).toMatchObject({
      scope: owner.personalScope,
      content: expect.stringContaining('launch'),
    });
    expect((await vouch(['inbox', 'reject', id], env)).code).toBe(1);
  });

  it.skipIf(!hasScript)('reviews the inbox by key presses', async () => {
    const reviewer = await newWorkspace();
    const key = await reviewer.issueKey();
    for (const content of ['Invoices go out on Mondays.', 'The demo room seats twelve.'])
      await key.ok.post('/memory-candidates', { content });
    const [first, second] = await reviewer.all('/memory-candidates');

    const screen = await inboxInTerminal(reviewer.token, [
      ['[q]uit', 'e'],
      ['Wording:', '\u0015Invoices go out on Fridays.\r'],
      ['[q]uit', 's'],
      ['Scope:', 'general\r'],
      ['[q]uit', 'a'],
      ['[q]uit', 'r'],
      ['[y]es', 'y'],
    ]);
    expect(screen).toContain('1 approved, 1 rejected, 0 left.');
    expect(await reviewer.all('/memories')).toMatchObject([
      { content: 'Invoices go out on Fridays.', scope: 'general', provenance: { candidate_id: first.id } },
    ]);
    expect((await reviewer.ok.get(`/memory-candidates/${second.id}`)).status).toBe('rejected');
  });

  it('issues, lists and revokes keys', async () => {
    const secret = (await vouch(['keys', 'issue', 'Sync', '--trusted', '-s', 'general'], env)).stdout.trim();
    const asKey = () => stack.anonymous.get('/me', { authorization: `Bearer ${secret}` });
    await vouch(['keys', 'revoke', (await asKey()).body.key.id], env);
    expect((await asKey()).status).toBe(401);
    expect((await vouch(['keys'], env)).stdout).toMatch(
      /Sync +Olive Owner +writes without review +general +revoked/,
    );
  });

  it('carries memories to another workspace, and names a bad line', async () => {
    const [from, to] = await Promise.all([newWorkspace(), newWorkspace()]);
    await from.ok.post('/memories', {
      content: 'Die Tür schließt um 18 Uhr.',
      scope: 'general',
      quick: true,
    });
    const { lines } = await json(['export', 'all.jsonl'], envFor(from.token));
    appendFileSync(join(scratch.path, 'all.jsonl'), 'not JSON\n');
    const { code, stdout } = await vouch(['import', 'all.jsonl'], envFor(to.token));
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(`^Line ${lines + 1}: .*\n1 imported, 0 already there, 1 failed`),
    ]);
    expect((await vouch(['export'], envFor(to.token))).stdout).toContain('Die Tür schließt um 18 Uhr.');
  });

  it('verifies the audit log, and reaches the dead letters as the operator', async () => {
    const { valid, head } = await json(['audit', 'verify']);
    expect(valid).toBe(true);
    const other = await newWorkspace();
    expect((await vouch(['audit', 'verify', '--head', head], envFor(other.token))).code).toBe(1);
    expect(await json(['dead-letters'])).toEqual({ items: expect.any(Array) });
    expect((await vouch(['dead-letters', 'replay', owner.id], env)).code).toBe(4);
  });

  it.each(REVISIONS)('serves MCP %s over stdio, and passes on a refusal', async (revision) => {
    const key = await owner.issueKey();
    const mode = revision === REVISIONS[0] ? { pin: revision } : 'legacy';
    const client = new Client({ name: 'vouch-tests', version: '1' }, { versionNegotiation: { mode } });
    onTestFinished(() => client.close());
    const command = {
      command: process.execPath,
      args: [vouchBin, 'mcp'],
      env: envFor(key.secret),
      stderr: 'ignore',
    };
    await client.connect(new StdioClientTransport(command));
    const call = { name: 'remember', arguments: { content: `The bridge speaks ${revision}.` } };
    expect((await client.callTool(call)).structuredContent.status).toBe('pending_review');
    await owner.ok.delete(`/keys/${key.id}`);
    await expect(client.callTool(call)).rejects.toThrow(/revoked/);
  });
});
