import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { addAbortSignal } from 'node:stream';
import { json } from 'node:stream/consumers';
import { Vouch } from '#client';
import { EXIT, EXIT_BY_ERROR } from '../client/exit-codes.js';
import { problemOf } from '../client/failure.js';
import { count, print, type Printing } from '../client/output.js';
import { digest } from '../client/private-files.js';
import { allConnections } from '../connect/connections.js';
import { sendWaiting } from '../hooks/delivery.js';
import { destinationFor, type Destination } from '../hooks/destination.js';
import { conversationIn, keep, waitingFiles } from '../hooks/spool.js';
import { readTurns } from '../hooks/transcript.js';
import { vouchBin } from '../package.js';
import { messageOf, notice } from '../terminal.js';

const INPUT_TIMEOUT_MS = 2000;
const CONTEXT_TIMEOUT_MS = 3000;
/** Since the process began. Claude Code gives a SessionEnd hook 1.5 s unless its settings say more. */
const WAIT_FOR_SENDER_MS = 1000;

type HookInput = Partial<Record<'session_id' | 'transcript_path' | 'cwd', string>>;

async function readInput(): Promise<HookInput> {
  const input = await json(addAbortSignal(AbortSignal.timeout(INPUT_TIMEOUT_MS), process.stdin)).catch(() => {
    throw new Error("Expected Claude Code's hook input, as JSON, on standard input.");
  });
  return Object.fromEntries(
    Object.entries(Object(input) as object).filter(([, value]) => typeof value === 'string'),
  );
}

/** `cwd` follows the assistant wherever it goes, so the folder that it was started in comes first. */
const folderOf = ({ cwd }: HookInput): string => process.env.CLAUDE_PROJECT_DIR || cwd || '.';

/** The sender is a process of its own, which carries on when the hook or the assistant has ended. */
async function sendInBackground({ repository }: Destination): Promise<void> {
  if (waitingFiles().length === 0) return;
  const cwd = existsSync(repository) ? repository : tmpdir();
  const sender = spawn(process.execPath, [vouchBin, 'hook', 'send'], {
    cwd,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  const signal = AbortSignal.timeout(Math.max(0, Math.round(WAIT_FOR_SENDER_MS - performance.now())));
  await once(sender, 'exit', { signal }).catch(() => undefined);
  sender.unref();
}

function refusalsIn({ repository }: Destination): string[] {
  const refused = waitingFiles()
    .map(conversationIn)
    .filter((one) => one?.refusal && one.repository === repository);
  if (refused.length === 0) return [];
  return [
    `${count(refused.length, 'conversation')} could not be handed in: ${refused.at(-1)?.refusal} See "vouch hook send".`,
  ];
}

/** Always ends well. `systemMessage` is shown to the person, and `additionalContext` to the assistant. */
export async function sessionStart(): Promise<void> {
  const warnings: string[] = [];
  let additionalContext = '';
  try {
    const input = await readInput();
    const to = destinationFor(folderOf(input));
    if (to.hindrance) throw new Error(to.hindrance);
    const vouch = new Vouch({ url: to.url, token: to.token, timeoutMs: CONTEXT_TIMEOUT_MS, retries: 0 });
    const scopes = to.scope ? [to.scope] : undefined;
    additionalContext = (await vouch.getContext({ scopes, session_id: input.session_id || undefined })).text;
    await sendInBackground(to);
    warnings.push(...refusalsIn(to));
  } catch (error) {
    const { code, detail } = problemOf(error);
    const hint =
      code === 'unauthenticated' && !detail.includes('vouch connect')
        ? ' Run "vouch connect claude-code" again.'
        : '';
    warnings.push(`${additionalContext ? '' : 'No memory was loaded. '}${detail}${hint}`);
  }
  const output = {
    ...(additionalContext && { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } }),
    ...(warnings.length > 0 && { systemMessage: `Vouch: ${warnings.join(' ')}` }),
  };
  if (Object.keys(output).length > 0) console.log(JSON.stringify(output));
}

/** Always ends well, and has the conversation on disk before it tries the network. */
export async function sessionEnd(): Promise<void> {
  try {
    const input = await readInput();
    const { session_id, transcript_path } = input;
    if (!session_id || !transcript_path)
      throw new Error('The hook input lacks session_id or transcript_path.');
    const to = destinationFor(folderOf(input));
    const path = transcript_path.replace(/^~(?=\/)/, homedir);
    // A conversation in which nothing was said has no transcript.
    const messages = existsSync(path) ? await readTurns(path) : [];
    const { url, scope, repository } = to;
    if (messages.length > 0) keep({ session_id, messages, url, scope, repository, key: digest(to.token) });
    if (to.hindrance) throw new Error(to.hindrance);
    await sendInBackground(to);
  } catch (error) {
    notice(`vouch: ${messageOf(error)}`);
  }
}

export async function send(options: Printing): Promise<void> {
  const given = process.env.VOUCH_TOKEN?.trim() ? [destinationFor('.')] : [];
  const connected = allConnections().filter(({ assistant }) => assistant === 'claude-code');
  const delivery = await sendWaiting([...given, ...connected]);
  const { sent, waiting } = delivery;
  const summary = `Handed in ${count(sent, 'conversation')}; ${waiting.length} waiting.`;
  print(options, delivery, [summary, ...waiting.map(({ file, detail }) => `${file}: ${detail}`)].join('\n'));
  if (waiting[0]) process.exitCode = EXIT_BY_ERROR[waiting[0].code] ?? EXIT.failed;
}
