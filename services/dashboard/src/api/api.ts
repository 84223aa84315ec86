import { Vouch, VouchError, type Problem, type VouchErrorCode } from '#client';

export const hasCode = (error: unknown, ...codes: VouchErrorCode[]) =>
  error instanceof VouchError && codes.includes(error.code);

let csrfToken = '';

export function setCsrfToken(token: string) {
  csrfToken = token;
}

/** The session's cookie is the credential, and counts only with this header. */
function fetchInSession(url: string, init: RequestInit) {
  const headers = new Headers(init.headers);
  headers.set('x-csrf-token', csrfToken);
  return fetch(url, { ...init, headers }).catch(() => {
    throw new VouchError('unavailable', 'Vouch cannot be reached. Check your connection and try again.');
  });
}

/** The query client retries reads, and a person decides whether to retry a write. */
export const api = new Vouch({ url: location.origin, fetch: fetchInSession, retries: 0, timeoutMs: 0 });

/** For the session and the consent page, whose routes are no part of the API. */
export async function askGateway<Answer>(method: string, path: string, body?: object) {
  const json = body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const response = await fetchInSession(path, { method, ...json });
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.status === 204 || (response.ok && answer !== undefined)) return answer as Answer;
  // A proxy in front of Vouch may answer with something other than a problem document.
  const problem = answer as Partial<Problem> | undefined;
  throw new VouchError(
    problem?.code ?? 'unavailable',
    problem?.detail ?? `The server gave an unexpected answer (${response.status}). Try again in a moment.`,
  );
}
