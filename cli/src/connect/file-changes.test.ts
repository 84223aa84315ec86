import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { temporaryFolder } from '../processes/temporary-folder.js';
import { slugFrom } from './access.js';
import { hookEntry, serverEntry } from './entries.js';
import { additionsTo, applyChange, removalsFrom } from './file-changes.js';
import { SettingsText } from './settings-text.js';

const scratch = temporaryFolder();
afterAll(() => scratch.remove());

const path = join(scratch.path, 'settings.json');
const read = () => readFileSync(path, 'utf8');
const valueAt = (...steps) => new SettingsText(path, read()).get(steps);
const fileFor = (vouch, at = path) => ({
  path: at,
  entries: [
    hookEntry('SessionEnd', vouch, 'session-end'),
    serverEntry(['mcpServers'], [...vouch, 'mcp', '--connection', 'a']),
  ],
});

/** Gives the undo. */
function add(vouch = ['vouch'], at = path) {
  const changes = additionsTo([fileFor(vouch, at)], {});
  const created = changes.flatMap((change) => change.created);
  for (const change of changes) applyChange(change, created);
  return () =>
    removalsFrom([fileFor(vouch, at)], {}, created).forEach((change) => applyChange(change, created));
}

const THEIRS = {
  model: 'é',
  hooks: { SessionEnd: [{ hooks: [{ type: 'command', command: 'say bye' }] }] },
  mcpServers: { vouch: { url: 'https://vouch.example.com/mcp' } },
};

it.each([
  JSON.stringify(THEIRS),
  `${JSON.stringify(THEIRS, null, 4)}\n`,
  `\ufeff${JSON.stringify(THEIRS, null, '\t').replaceAll('\n', '\r\n')}`,
  '{}',
  '{"hooks": {"SessionEnd": []}, "mcpServers": {}}',
  '{\n  // mine\n  "id": 12345678901234567890, /* too */\n}\n',
  '{ // nothing yet\n}',
  '{"hooks": {"Stop": []}, "hooks": {"Notification": []}}',
])('adds to %j once, and undoes that to the byte', (before) => {
  writeFileSync(path, before);
  const undo = add();
  expect(valueAt('hooks', 'SessionEnd').at(-1).hooks[0].command).toBe('vouch hook session-end');
  expect(Object.values(valueAt('mcpServers')).at(-1).args).toEqual(['mcp', '--connection', 'a']);
  expect(additionsTo([fileFor(['vouch'])], {})).toEqual([]);
  undo();
  expect(read()).toBe(before);
});

it('follows a Vouch that has moved, and keeps what the person has added since', () => {
  writeFileSync(path, JSON.stringify(THEIRS));
  const undo = add(['/old/node', '/old/vouch.js']);
  const edited = JSON.parse(read());
  expect(edited).toMatchObject({ mcpServers: THEIRS.mcpServers });
  edited.hooks.SessionEnd[1].hooks.push({ command: 'later' });
  writeFileSync(path, JSON.stringify(edited));

  add(['echo', "/Dana's $HOME/vouch.js"]);
  const [, { hooks }, ...others] = valueAt('hooks', 'SessionEnd');
  expect([others, hooks.length]).toEqual([[], 2]);
  expect(String(execFileSync('sh', ['-c', hooks[0].command]))).toBe(
    "/Dana's $HOME/vouch.js hook session-end\n",
  );
  undo();
  const SessionEnd = [...THEIRS.hooks.SessionEnd, { hooks: [{ command: 'later' }] }];
  expect(JSON.parse(read())).toEqual({ ...THEIRS, hooks: { SessionEnd } });
});

it('writes through a link, and keeps the permissions', () => {
  const link = join(scratch.path, 'link.json');
  writeFileSync(path, '');
  chmodSync(path, 0o640);
  symlinkSync(path, link);
  add(['vouch'], link);
  expect([lstatSync(link).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o640]);
  expect(JSON.parse(read())).toHaveProperty('mcpServers.vouch');
});

it.each([
  ['{\n"a": 1\n"b": 2}', 'not valid JSON at line 3'],
  ['[]', 'its content must be an object'],
  ['{"hooks": {"SessionEnd": {}}}', 'hooks.SessionEnd must be a list'],
  ['{"mcpServers": null}', 'mcpServers must be an object'],
  [Buffer.from('{"a": "é"}', 'latin1'), 'not UTF-8'],
  [Buffer.from('{}', 'utf16le'), 'not UTF-8'],
])('refuses %s with the cause', (content, cause) => {
  writeFileSync(path, content);
  expect(add).toThrow(cause);
});

it('names a scope after a repository', () => {
  expect(['My Café.js', '.dotfiles', '請求'].map(slugFrom)).toEqual(['my-cafe-js', 'dotfiles', '']);
});
