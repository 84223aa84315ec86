import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { join } from 'node:path';
import { connect as clientFor, currentCredentials } from '../client/credentials.js';
import { misuse } from '../client/failure.js';
import { askLine } from '../client/keyboard.js';
import { count, print, say, type Printing } from '../client/output.js';
import { obtainKey, planAccess } from '../connect/access.js';
import { ASSISTANTS, type AssistantName, type SettingsFile } from '../connect/assistants.js';
import {
  connectionPath,
  findConnection,
  forgetConnection,
  saveConnection,
  type Connection,
} from '../connect/connections.js';
import { additionsTo, applyChange, removalsFrom, type FileChange } from '../connect/file-changes.js';
import { nameOf, repositoryAt, type Repository } from '../connect/repository.js';
import { sendWaiting } from '../hooks/delivery.js';
import { spoolFolder, waitingFiles } from '../hooks/spool.js';
import { messageOf, notice } from '../terminal.js';

interface Options extends Printing {
  scope?: string;
  dryRun?: boolean;
  yes?: boolean;
  undo?: boolean;
}

/** Shows the plan, and says whether to carry it out. */
async function isAgreed(
  options: Options,
  steps: (string | false)[],
  changes: FileChange[],
): Promise<boolean> {
  const plan = [
    ...steps.filter((step) => step !== false),
    ...changes.flatMap(({ path, lines, text }) => [
      `${text === undefined ? 'Delete' : 'Write'} ${path}`,
      ...lines.map((line) => `  ${line}`),
    ]),
  ];
  for (const line of plan) (options.json ? notice : say)(line);
  const asks = process.stdin.isTTY && !options.yes && plan.length > 0;
  if (!options.dryRun && (!asks || /^y(es)?$/i.test((await askLine('Go ahead? [y/N] ')).trim()))) return true;
  print(options, { done: false, plan }, 'Nothing was changed.');
  return false;
}

/** The files are in order by now, so a failure is only reported. */
async function revoke({ url, issued_key_id: id }: Connection): Promise<void> {
  if (!id) return;
  try {
    const credentials = currentCredentials();
    if (credentials.url !== url) throw new Error(`It is a key of ${url}.`);
    await clientFor(credentials).revokeKey({ id });
  } catch (error) {
    notice(`The key was not revoked: ${messageOf(error)} Later, run: vouch keys revoke ${id}`);
  }
}

function warnAbout(files: SettingsFile[], { main }: Repository): void {
  for (const { inTree } of files)
    if (inTree?.isTracked)
      notice(`Git tracks ${inTree.name}, so it calls "vouch", which must be on the PATH.`);
  for (const folder of [main, homedir()]) {
    for (const path of ['settings.json', 'settings.local.json'].map((name) =>
      join(folder, '.claude', name),
    )) {
      if (existsSync(path) && readFileSync(path, 'utf8').includes('examples/claude-code-hook.js'))
        notice(`Remove the hook claude-code-hook.js from ${path}: it also sends the content of files.`);
    }
  }
}

async function setUp(options: Options, assistant: AssistantName, repository: Repository): Promise<void> {
  const { title, nextStep, files } = ASSISTANTS[assistant];
  if (existsSync(homedir()) && repository.root === realpathSync(homedir()))
    throw misuse('Run this in a repository. Settings in your home folder would apply to every project.');
  const changes = additionsTo(files(repository), repository);
  const credentials = currentCredentials();
  const earlier = findConnection(assistant, repository.main);
  const wanted = options.scope ?? (process.env.VOUCH_SCOPE || undefined);
  const access = await planAccess(credentials, { wanted, repositoryName: nameOf(repository), earlier });
  const { scope } = access;
  const isNewKey = !earlier || access.key?.token !== earlier.token;
  const steps = [
    access.isNewScope && `Make the team scope ${scope} at ${credentials.url}`,
    !access.key && `Issue a key that reads ${scope} and proposes for review`,
    isNewKey && `Keep the key in ${connectionPath(assistant, repository.main)}`,
    isNewKey && !!earlier?.issued_key_id && `Revoke the earlier key ${earlier.issued_key_id}`,
  ];
  warnAbout(files(repository), repository);
  if (!(await isAgreed(options, steps, changes))) return;

  const key = await obtainKey(
    clientFor(credentials),
    access,
    `${title} in ${scope} on ${hostname()}`.slice(0, 200),
  );
  // The assistant may have written to its files meanwhile.
  const current = additionsTo(files(repository), repository);
  const roots = [...new Set([...(earlier?.roots ?? []), repository.root])];
  const created = [...new Set([...(earlier?.created ?? []), ...current.flatMap((change) => change.created)])];
  const { url } = credentials;
  saveConnection({ assistant, repository: repository.main, url, scope, ...key, roots, created });
  for (const change of current) applyChange(change, created);
  if (earlier && isNewKey) {
    await sendWaiting([earlier]);
    await revoke(earlier);
  }

  const text =
    isNewKey || current.length > 0
      ? `${title} is connected to the scope ${scope}. ${nextStep}\nTo undo: vouch connect ${assistant} --undo`
      : `${title} is already connected to the scope ${scope}.`;
  print(
    options,
    { done: true, url, scope, key_id: key.issued_key_id, files: current.map(({ path }) => path) },
    text,
  );
}

async function undo(options: Options, assistant: AssistantName, repository: Repository): Promise<void> {
  const { title, files } = ASSISTANTS[assistant];
  const connection = findConnection(assistant, repository.main);
  const { roots = [], created = [], issued_key_id: keyId = null } = connection ?? {};
  const everywhere = [repository.root, ...roots].flatMap((root) => files({ ...repository, root }));
  const removals = () => removalsFrom(everywhere, repository, created);
  const steps = [
    !!connection && waitingFiles().length > 0 && 'Hand in its conversations that are still waiting',
    !!keyId && `Revoke the key ${keyId}`,
    !!connection && `Delete ${connectionPath(assistant, repository.main)}`,
  ];
  if (!(await isAgreed(options, steps, removals()))) return;

  const changes = removals();
  for (const change of changes) applyChange(change, created);
  if (connection) {
    const left = (await sendWaiting([connection])).waiting.filter(
      (one) => one.repository === repository.main,
    );
    if (left.length > 0)
      notice(`Not handed in, and still in ${spoolFolder()}: ${count(left.length, 'conversation')}.`);
    await revoke(connection);
    forgetConnection(connection);
  }
  const text =
    connection || changes.length > 0
      ? `${title} is disconnected. The scope and its memories stay.`
      : `${title} is not connected here.`;
  print(options, { done: true, files: changes.map(({ path }) => path) }, text);
}

export const connect = (options: Options, assistant: AssistantName): Promise<void> =>
  (options.undo ? undo : setUp)(options, assistant, repositoryAt('.'));
