import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { newWorkspace } from '../../testing/e2e/index.js';
import { newClone } from './repository.js';

const liveKeys = async (person) => (await person.all('/keys')).filter(({ revoked_at }) => !revoked_at);

async function proposeThrough({ command, args }, { env, root, top }, content) {
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  const expanded = args.map((arg) => (arg === '${workspaceFolder}' ? root : arg));
  await client.connect(new StdioClientTransport({ command, args: expanded, env, cwd: top }));
  await client.callTool({ name: 'submit_memory_candidate', arguments: { content } });
}

it('the commands of the how-to work, and leave nothing behind', async () => {
  const owner = await newWorkspace();
  const clone = newClone(owner);
  const excluded = readFileSync(join(clone.root, '.git/info/exclude'), 'utf8');
  const page = readFileSync(join(packageRoot, 'docs/coding-assistants.md'), 'utf8');
  const { code, stdout, stderr } = await clone.sh(
    [...page.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block]) => block).join(''),
  );
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/Make the team scope billing[^]*Nothing was changed[^]*Make the team scope billing/);
  expect(stdout).toMatch(/"additionalContext":"<vouch-memory>.*numbered per country/);
  expect(stdout + stderr).not.toContain('vouch_key_');

  expect([(await owner.all('/keys')).length, await liveKeys(owner)]).toEqual([2, []]);
  const left = [join(clone.root, '.claude'), join(clone.root, '.cursor'), join(clone.home, '.claude.json')];
  expect(left.filter(existsSync)).toEqual([]);
  expect(readFileSync(join(clone.root, '.git/info/exclude'), 'utf8')).toBe(excluded);
});

it('P1 A10 sets up MCP beside existing settings, once, with the key in no file that git could take', async () => {
  const owner = await newWorkspace();
  const clone = newClone(owner);
  const { home, root, sh, json, git } = clone;
  const [claude, cursor] = [join(home, '.claude.json'), join(root, '.cursor/mcp.json')];
  const theirs = { mcpServers: { github: { command: 'gh-mcp', env: { TOKEN: 'their-secret' } } } };
  clone.write(claude, JSON.stringify({ numStartups: 3, projects: { [root]: theirs } }));
  clone.write(cursor, JSON.stringify(theirs));
  git('add', '.');

  const first = await sh('vouch connect claude-code; vouch connect cursor', { cwd: join(root, 'src') });
  expect(first.code, first.stderr).toBe(0);
  expect(first.stdout).toContain(`Write ${claude}`);
  expect(first.stdout).not.toContain('their-secret');
  expect(json(claude)).toMatchObject({ numStartups: 3, projects: { [root]: theirs } });
  expect(json(cursor)).toMatchObject({ mcpServers: { ...theirs.mcpServers, vouch: { command: 'vouch' } } });
  expect(git('status', '--porcelain')).toBe('AM .cursor/mcp.json\n');
  const holders = (await sh('grep -rl vouch_key_ "$PWD"', { cwd: clone.top })).stdout.trim().split('\n');
  expect(
    holders.map((path) => [path.includes('/.config/vouch/connections/'), statSync(path).mode & 0o777]),
  ).toEqual([
    [true, 0o600],
    [true, 0o600],
  ]);

  git('worktree', 'add', '--quiet', '../other');
  const again = await sh('vouch connect claude-code', { cwd: join(clone.top, 'other') });
  expect(again.stdout).toBe('Claude Code is already connected to the scope billing.\n');
  const key = { scopes: ['billing'], trusted: false };
  expect(await owner.all('/keys')).toMatchObject([key, key]);

  await proposeThrough(json(claude).projects[root].mcpServers.vouch, clone, 'Invoices go out on Mondays.');
  await proposeThrough(json(cursor).mcpServers.vouch, clone, 'Refunds need two approvals.');
  expect(await owner.all('/memory-candidates')).toMatchObject([{ scope: 'billing' }, { scope: 'billing' }]);

  await sh('vouch connect cursor --scope general; vouch connect claude-code --undo');
  expect(await liveKeys(owner)).toMatchObject([{ scopes: ['general'] }]);
  expect(json(claude)).toEqual({ numStartups: 3, projects: { [root]: theirs } });
});

it('A1 A3 a teammate needs a grant, and a key must be an ordinary one for that scope alone', async () => {
  const owner = await newWorkspace();
  const editor = await owner.addPerson('editor');
  const { sh, root } = newClone(editor);
  await owner.addScope('billing', 'team');
  expect(await sh('vouch connect cursor')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Ask the owner'),
  });
  const trusted = await owner.issueKey({ scopes: ['billing'], trusted: true });
  expect(await sh('vouch connect cursor', { VOUCH_TOKEN: trusted.secret })).toMatchObject({ code: 3 });
  expect(existsSync(join(root, '.cursor'))).toBe(false);

  await owner.grant('billing', editor);
  const brought = await editor.issueKey({ scopes: ['billing'] });
  expect(await sh('vouch connect claude-code', { VOUCH_TOKEN: brought.secret })).toMatchObject({ code: 0 });
  expect(await sh('vouch connect cursor; vouch connect claude-code --undo')).toMatchObject({ code: 0 });
  expect(await liveKeys(editor)).toMatchObject([{ scopes: ['billing'] }, { scopes: ['billing'] }]);
});

it("A8 changes nothing when a file is broken, or the repository's name is a client's", async () => {
  const owner = await newWorkspace();
  const { sh, write, home, root } = newClone(owner);
  await owner.addScope('billing', 'client');
  write(join(home, '.claude.json'), '{"projects": ');
  expect(await sh('vouch connect claude-code --scope app')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('.claude.json is not valid JSON'),
  });
  expect(await sh('vouch connect cursor')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a client scope'),
  });
  expect([await owner.all('/keys'), existsSync(join(root, '.claude'))]).toEqual([[], false]);
});
