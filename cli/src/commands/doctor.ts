import { statSync } from 'node:fs';
import { Vouch, type Status } from '#client';
import { credentialsPath, currentCredentials, savedCredentials, serverUrl } from '../client/credentials.js';
import { EXIT } from '../client/exit-codes.js';
import { problemOf } from '../client/failure.js';
import { count, print, table, type Printing } from '../client/output.js';

interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

const TIMEOUT_MS = 15_000;
const LLM_TIMEOUT_MS = 125_000;

function credentialsFile(): Check[] {
  const [name, path] = ['credentials', credentialsPath()];
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined) return [];
  if (!savedCredentials()) return [{ name, ok: false, detail: `${path} is damaged. Run "vouch login".` }];
  const ok = (mode & 0o077) === 0 || process.platform === 'win32';
  return [{ name, ok, detail: ok ? path : `Other users can get at it. Run: chmod 600 ${path}` }];
}

async function server(url: string): Promise<Check> {
  const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => undefined,
  );
  const answer = Object(await response?.json().catch(() => undefined)) as {
    status?: string;
    not_ready?: string[];
  };
  const ok = answer.status === 'ok';
  const fault = answer.not_ready
    ? `${url} is not ready: ${answer.not_ready.join(', ')}. Its log says why.`
    : `No Vouch answers at ${url}. Start it with "vouch up", or set VOUCH_URL.`;
  return { name: 'server', ok, detail: ok ? url : fault };
}

const SERVICE_STATES = {
  up: 'up',
  degraded: "A model, the LLM or the index that it needs is missing. The server's log says which.",
  down: 'It does not answer. Start it, or read its log.',
};

function work({ services, pending, blocked, failed }: Status): Check[] {
  const detail = `${pending} in progress, ${blocked} waiting for a person or a model`;
  return [
    ...Object.entries(services).map(([name, state]) => ({
      name,
      ok: state === 'up',
      detail: SERVICE_STATES[state],
    })),
    {
      name: 'work',
      ok: failed === 0,
      detail: failed === 0 ? detail : `${count(failed, 'dead letter')}. See "vouch dead-letters".`,
    },
  ];
}

/** The server makes the trial, since its settings and its network are the ones that count. */
async function extractor({ extractor, llm }: Status): Promise<Check[]> {
  if (!extractor) return [];
  if (!llm)
    return [{ name: 'extractor', ok: true, detail: 'Local models. Set VOUCH_LLM_MODEL to use an LLM.' }];
  const patient = new Vouch({ ...currentCredentials(), timeoutMs: LLM_TIMEOUT_MS, retries: 0 });
  return [{ name: 'extractor', ...(await patient.checkLlm()) }];
}

export async function doctor(options: Printing): Promise<void> {
  const reached = await server(serverUrl());
  const checks = [...credentialsFile(), reached];
  let name = 'sign-in';
  try {
    if (reached.ok) {
      const vouch = new Vouch({ ...currentCredentials(), timeoutMs: TIMEOUT_MS, retries: 0 });
      const { person, key, workspace } = await vouch.getMe();
      const who = key ? `the key "${key.name}", which ${key.label},` : `${person.name} (${person.role})`;
      checks.push({ name, ok: true, detail: `${who} in ${workspace}` });
      name = 'services';
      const status = await vouch.getStatus();
      checks.push(...work(status));
      name = 'extractor';
      checks.push(...(await extractor(status)));
    }
  } catch (error) {
    checks.push({ name, ok: false, detail: problemOf(error).detail });
  }
  const ok = checks.every((check) => check.ok);
  print(
    options,
    { ok, checks },
    table(checks.map((check) => [check.ok ? 'ok' : 'FAULT', check.name, check.detail])),
  );
  if (!ok) process.exitCode = EXIT.failed;
}
