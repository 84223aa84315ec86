import { Command } from 'commander';
import { addAdminCommands } from './client/admin-commands.js';
import { addAssistantCommands } from './client/assistant-commands.js';
import { addEverydayCommands } from './client/everyday-commands.js';
import { EXIT } from './client/exit-codes.js';
import { version } from './package.js';
import { messageOf } from './terminal.js';

// Each action imports its own file, so that no command pays for loading another.
const program = new Command('vouch')
  .description('Long-term memory for AI agents that a company can trust')
  .version(version)
  .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.usage));

program
  .command('up')
  .description('run Postgres, NATS and every service on this machine')
  .action(async () => (await import('./commands/up.js')).up());

program
  .command('demo')
  .description(
    'take an invented conversation through proposal, approval and recall, on a throw-away instance',
  )
  .option('--keep-running', 'leave the instance running afterwards, to look around its dashboard')
  .action(async (options: { keepRunning?: boolean }) => (await import('./commands/demo.js')).demo(options));

program
  .command('serve')
  .description('run one service against DATABASE_URL and NATS_URL')
  .argument('<service>', 'gateway, governance, ingest, guardrails, extraction, embedding, search or audit')
  .action(async (service: string) => (await import('./commands/serve.js')).serve(service));

program
  .command('migrate')
  .description("bring every service's schema in DATABASE_URL up to date")
  .action(async () => (await import('./commands/migrate.js')).migrate());

program
  .command('models')
  .description('fetch the models into VOUCH_MODEL_DIR, for an image or a machine with no network')
  .action(async () => (await import('./commands/models.js')).models());

program
  .command('backup')
  .description('copy all data into a new folder, also while Vouch runs')
  .argument('<folder>')
  .action(async (folder: string) => (await import('./commands/backup.js')).backup(folder));

program
  .command('restore')
  .description('load a backup into a new data folder, or into an empty DATABASE_URL')
  .argument('<folder>')
  .action(async (folder: string) => (await import('./commands/restore.js')).restore(folder));

program
  .command('reset-password')
  .description('give a person a new random password, through the data folder or DATABASE_URL')
  .argument('<email>')
  .option('--workspace <slug>', 'needed if the address is in several')
  .action(async (email: string, options: { workspace?: string }) =>
    (await import('./commands/reset-password.js')).reset(email, options),
  );

addEverydayCommands(program.commandsGroup('Use a running Vouch:'));
addAssistantCommands(program.commandsGroup('Give a coding assistant a memory:'));
addAdminCommands(program.commandsGroup('Look after it:'));

// A closed terminal or pipe must not cut a shutdown short.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  console.error(process.env.VOUCH_LOG_LEVEL === 'debug' ? error : `vouch: ${messageOf(error)}`);
  process.exit(1);
}
