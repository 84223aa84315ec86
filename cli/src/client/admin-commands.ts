import type { Command } from 'commander';
import { define, repeated, runs } from './define.js';

export function addAdminCommands(program: Command): void {
  const keys = define(program, 'keys', "list assistants' keys, or issue or revoke one", ['', 'issue Claude']);
  runs(keys, async () => (await import('../commands/keys.js')).list);
  runs(
    define(keys, 'issue <name>', 'issue a key and print its secret, this once', [
      'Claude --scope acme --expires 2030-01-01',
      '"CRM sync" --trusted',
      '"Support bot" --scope support --trusted-for subjects --may-erase-subjects',
    ])
      .option('-s, --scope <slug>', "may repeat; default: all of its person's", repeated)
      .option('--max-sensitivity <level>', 'open, sensitive or internal')
      .option('--expires <time>', 'an ISO 8601 date or time')
      .option('--trusted', 'it writes without review (owner only)')
      .option('--trusted-for <what>', 'everything, or subjects: only writes about end users (owner only)')
      .option('--may-erase-subjects', 'it may erase an end user within its scopes (owner only)')
      .option('--person <id>', 'whom it acts for (owner only)'),
    async () => (await import('../commands/keys.js')).issue,
  );
  runs(
    define(keys, 'revoke <id>', 'revoke a key', ['$ID']),
    async () => (await import('../commands/keys.js')).revoke,
  );

  runs(
    define(program, 'export [file]', "write the workspace's memories as JSON Lines", [
      'memories.jsonl',
      '| gzip > memories.jsonl.gz',
    ]).option('--subject <id>', 'only those about this end user'),
    async () => (await import('../commands/transfer.js')).exportMemories,
  );
  runs(
    define(program, 'import <file>', "load an export, or mem0's memories; - reads standard input", [
      'memories.jsonl',
      'mem0.json --scope support',
    ]).option('--scope <slug>', "where mem0's memories go (default: your personal scope)"),
    async () => (await import('../commands/transfer.js')).importMemories,
  );

  const audit = define(program, 'audit', 'check the audit log', ['verify']);
  runs(
    define(audit, 'verify', "verify the log's hash chain", ['', '--head $EARLIER_HEAD']).option(
      '--head <head>',
      'the head that an earlier run printed, so that a cut-off tail shows too',
    ),
    async () => (await import('../commands/audit.js')).verify,
  );

  const deadLetters = define(
    program,
    'dead-letters',
    'list work that a service gave up on, with VOUCH_OPERATOR_TOKEN',
    ['', 'replay $ID'],
  );
  runs(deadLetters, async () => (await import('../commands/dead-letters.js')).list);
  runs(
    define(deadLetters, 'replay <id>', 'try a dead letter again', ['$ID']),
    async () => (await import('../commands/dead-letters.js')).replay,
  );

  runs(
    define(program, 'doctor', 'check the connection, the sign-in, the services and the LLM', ['']),
    async () => (await import('../commands/doctor.js')).doctor,
  );
}
