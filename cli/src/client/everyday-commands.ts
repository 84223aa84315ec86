import type { Command } from 'commander';
import { define, repeated, runs, wholeNumber } from './define.js';

const SUBJECT = ['--subject <id>', 'the end user that it is about'] as const;
const SCOPES = ['-s, --scope <slug>', 'look only here; may repeat', repeated] as const;
const AS_OF = ['--as-of <time>', 'what held at this ISO 8601 date or time'] as const;
const SUPERSEDES = ['--supersedes <id>', 'a memory that this ends; may repeat', repeated] as const;

export function addEverydayCommands(program: Command): void {
  runs(
    define(program, 'login', 'sign in, and keep the token for the other commands', [
      '',
      '--url https://vouch.example.com --email sam@example.com',
      '--with-token < key.txt',
    ])
      .option('--url <url>', "Vouch's address")
      .option('--email <email>', 'the password is asked for, or read from standard input')
      .option('--workspace <slug>', 'needed when the email address is in several')
      .option('--with-token', 'keep a key in place of signing in'),
    async () => (await import('../commands/login.js')).login,
  );

  runs(
    define(program, 'logout', 'end the sign-in and forget the token', ['']),
    async () => (await import('../commands/login.js')).logout,
  );

  runs(
    define(program, 'remember [text...]', 'store a note, from the arguments or standard input', [
      '"Store as a decision: we launch on 12 May" --scope general',
      '--quick --tag budget < note.txt',
      '"The rent is now 3,400 euros" --supersedes $ID',
    ])
      .option(
        '-s, --scope <slug>',
        'default: that of what it supersedes, the active client, or your personal scope',
      )
      .option(...SUBJECT)
      .option('--type <type>', 'such as decision, fact, preference or commitment')
      .option('--tag <tag>', 'may repeat', repeated)
      .option(...SUPERSEDES)
      .option('--due <time>', 'when a commitment is due, as an ISO 8601 date or time')
      .option('--expires <time>', 'when it leaves recall, likewise')
      .option('--quick', 'skip classification and merging'),
    async () => (await import('../commands/remember.js')).remember,
  );

  runs(
    define(program, 'search [query...]', 'search by meaning and by words; with no query, list', [
      'marketing spend --scope acme',
      '--type decision --since 2026-03-01 --json',
    ])
      .option(...SCOPES)
      .option(...SUBJECT)
      .option('--type <type>', 'may repeat', repeated)
      .option('--tag <tag>', 'may repeat', repeated)
      .option('--since <time>', 'an ISO 8601 date or time')
      .option('--until <time>', 'likewise')
      .option(...AS_OF)
      .option('-n, --limit <number>', 'default: 10', wholeNumber)
      .option('--cursor <cursor>', 'the next_cursor of an earlier --json answer'),
    async () => (await import('../commands/recall.js')).search,
  );

  runs(
    define(program, 'context [topic...]', 'print the memories to start a conversation with', [
      'spring campaign --scope acme --max-tokens 800',
    ])
      .option(...SCOPES)
      .option(...SUBJECT)
      .option(...AS_OF)
      .option('--max-tokens <number>', 'default: 1500', wholeNumber),
    async () => (await import('../commands/recall.js')).context,
  );

  runs(
    define(program, 'brief <scope>', 'print a meeting brief, as Markdown', ['acme']).option(...SUBJECT),
    async () => (await import('../commands/recall.js')).brief,
  );

  runs(
    define(program, 'handoff <scope>', 'print what a client may see of a scope, as Markdown', [
      'acme > handoff.md',
    ]).option(...SUBJECT),
    async () => (await import('../commands/recall.js')).handoff,
  );

  runs(
    define(program, 'ingest <paths...>', 'hand in transcripts and documents, as files or folders', [
      'kickoff.vtt --scope acme',
      './meetings --no-wait',
    ])
      .option('-s, --scope <slug>', 'default: your personal scope')
      .option(...SUBJECT)
      .option('--kind <kind>', 'transcript or document; default: what the format implies')
      .option('--date-order <order>', 'day_first or month_first, for dates such as 3/4/26')
      .option('--skip-review', 'store what is found without review')
      .option('--no-wait', 'end once the files are accepted, before they are read'),
    async () => (await import('../commands/ingest.js')).ingest,
  );

  const inbox = define(program, 'inbox', 'review proposals one by one; in a pipe, list them', [
    '',
    '--scope acme --json',
  ]).option('-s, --scope <slug>', 'only those suggested for this scope; may repeat', repeated);
  runs(inbox, async () => (await import('../commands/inbox.js')).inbox);
  runs(
    define(inbox, 'approve <ids...>', 'approve proposals', ['$ID --into general', '$ID --supersedes $OLD_ID'])
      .option('--into <slug>', 'default: the suggested scope')
      .option(...SUPERSEDES)
      .option('--force', 'supersede even if some readers will not get the new memory'),
    async () => (await import('../commands/inbox.js')).approve,
  );
  runs(
    define(inbox, 'reject <ids...>', 'reject proposals, which erases their text', ['$ID']),
    async () => (await import('../commands/inbox.js')).reject,
  );

  define(program, 'mcp', 'serve MCP over stdio, with the key in VOUCH_TOKEN', [''])
    .option('--connection <assistant>', 'use the key that "vouch connect" issued to it instead')
    .option('--repository <folder>', 'where it was connected; default: here')
    .action(async (options: { connection?: string; repository?: string }) =>
      (await import('../commands/mcp.js')).mcp(options),
    );
}
