import type { ErrorCode, Problem } from '#contracts';

class ApiError extends Error {
  constructor(
    readonly code: ErrorCode,
    detail: string,
  ) {
    super(detail);
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]) =>
  error instanceof ApiError && codes.includes(error.code);

export type Query = Record<string, string | number | boolean | string[] | undefined>;

export interface RequestOptions {
  query?: Query;
  body?: object;
  signal?: AbortSignal;
  /** Lets the request outlive the page. */
  keepalive?: boolean;
}

let csrfToken = '';

export function setCsrfToken(token: string) {
  csrfToken = token;
}

function queryString(query: Query) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, String(one)]),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

export async function request<Answer>(method: string, path: string, options: RequestOptions = {}) {
  const { query = {}, body, ...rest } = options;
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(path + queryString(query), {
    method,
    headers: { 'x-csrf-token': csrfToken, ...(isJson && { 'content-type': 'application/json' }) },
    body: isJson ? JSON.stringify(body) : body,
    ...rest,
  }).catch(() => {
    throw new ApiError('unavailable', 'Vouch cannot be reached. Check your connection and try again.');
  });
  if (response.status === 204) return undefined as Answer;

  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer as Answer;
  // A proxy in front of Vouch may answer with something other than a problem document.
  const problem = answer as Partial<Problem> | undefined;
  throw new ApiError(
    problem?.code ?? 'unavailable',
    problem?.detail ?? `The server gave an unexpected answer (${response.status}). Try again in a moment.`,
  );
}
