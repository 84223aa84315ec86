import { Argument, type Command } from 'commander';
import { define, runs } from './define.js';

export function addAssistantCommands(program: Command): void {
  runs(
    define(program, 'connect', 'set an assistant up for the repository that you are in', [
      'claude-code',
      'cursor --scope platform --dry-run',
      'claude-code --undo',
    ])
      .addArgument(new Argument('<assistant>').choices(['claude-code', 'cursor']))
      .option('-s, --scope <slug>', 'default: a team scope named after the repository')
      .option('--dry-run', 'show what it would do, and change nothing')
      .option('-y, --yes', 'do not ask first')
      .option('--undo', 'take out what it added, and revoke the key'),
    async () => (await import('../commands/connect.js')).connect,
  );

  const hook = define(program, 'hook', 'what Claude Code calls when a conversation starts or ends', ['send']);
  const events = [
    ['session-start', "print the repository's memory", 'sessionStart'],
    ['session-end', 'hand the conversation in, now or when Vouch is back', 'sessionEnd'],
  ] as const;
  for (const [name, description, action] of events) {
    define(hook, name, description, ['< hook-input.json'])
      // The exit code of a usage error is the one by which a hook blocks.
      .allowUnknownOption()
      .allowExcessArguments()
      .action(async () => (await import('../commands/hook.js'))[action]());
  }
  runs(
    define(hook, 'send', 'hand in the conversations that are waiting, and say why any cannot go', ['']),
    async () => (await import('../commands/hook.js')).send,
  );
}
