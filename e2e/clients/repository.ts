import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vouchBin } from '../../cli/src/package.js';
import { transcriptOf } from '../../testing/fixtures/claude-code.js';
import { stack } from '../../testing/e2e/index.js';
import { envFor, scratch } from './command.js';

/** A clone of "billing", under an awkward path, for a person who is signed in and has a home folder of their own. */
export function newClone(person, url = stack.url) {
  const top = realpathSync(mkdtempSync(join(scratch.path, "Dana's $files ")));
  const [home, root] = [join(top, 'home'), join(top, 'my clone')];
  const write = (path: string, content: string, mode?: number) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
  };
  write(join(home, '.config/vouch/credentials.json'), JSON.stringify({ url, token: person.token }));
  write(join(top, 'bin/vouch'), '#!/bin/sh\nexec "$NODE" "$VOUCH" "$@"\n', 0o755);
  write(join(root, 'src/index.ts'), '');
  const inherited = Object.entries(envFor()).filter(([name]) => !/^(XDG_|CLAUDE|GIT_|VOUCH_URL)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    PATH: `${join(top, 'bin')}:${process.env.PATH}`,
    NODE: process.execPath,
    VOUCH: vouchBin,
  };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Dana', '-c', 'user.email=dana@example.com', ...args], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
  git('init', '--quiet');
  git('remote', 'add', 'origin', 'git@example.com:acme/Billing.git');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Start');

  const sh = (script: string, { input = '', cwd = root, ...more } = {}) =>
    new Promise((resolve) => {
      const child = execFile(
        'sh',
        ['-ec', script],
        { cwd, env: { ...env, ...more } },
        (_error, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
      );
      child.stdin.on('error', () => undefined).end(input);
    });
  const json = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

  /** Calls a hook as Claude Code does, by the command in its settings. */
  function hook(event: string, session_id: string, entries?: object[], more = {}) {
    const transcript_path = join(home, '.claude/projects', `${session_id}.jsonl`);
    if (entries) write(transcript_path, transcriptOf(entries));
    const { command } = json(join(root, '.claude/settings.local.json')).hooks[event].at(-1).hooks[0];
    const input = JSON.stringify({
      hook_event_name: event,
      session_id,
      transcript_path,
      cwd: join(root, 'src'),
    });
    return sh(command, { input, ...more });
  }
  return { top, home, root, env, write, json, git, sh, hook };
}
