import { z } from 'zod';

const ERRORS = {
  invalid_request: { status: 400, title: 'Invalid request' },
  unauthenticated: { status: 401, title: 'Not signed in' },
  forbidden: { status: 403, title: 'Not allowed' },
  not_found: { status: 404, title: 'Not found' },
  conflict: { status: 409, title: 'Conflict' },
  too_large: { status: 413, title: 'Too large' },
  garbled: { status: 422, title: 'Unreadable text' },
  quota_exceeded: { status: 429, title: 'Quota exceeded' },
  rate_limited: { status: 429, title: 'Too many requests' },
  internal: { status: 500, title: 'Internal error' },
  unavailable: { status: 503, title: 'Unavailable' },
} as const;

export type ErrorCode = keyof typeof ERRORS;
export const ErrorCode = z.enum(Object.keys(ERRORS) as [ErrorCode, ...ErrorCode[]]);

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: ErrorCode,
    detail: z.string().describe('What went wrong and what to do about it.'),
  })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem document.' });
export type Problem = z.infer<typeof Problem>;

/** A failure that the caller may be told about. Any other error is reported as `internal`. */
export class VouchError extends Error {
  override readonly name = 'VouchError';

  constructor(
    readonly code: ErrorCode,
    detail: string,
    options?: ErrorOptions,
  ) {
    super(detail, options);
  }

  toProblem(): Problem {
    return {
      type: `urn:vouch:problem:${this.code}`,
      ...ERRORS[this.code],
      code: this.code,
      detail: this.message,
    };
  }
}

export const isProblem = (value: object): value is Problem => 'code' in value && 'detail' in value;

export const notFound = (what: string): VouchError =>
  new VouchError('not_found', `There is no such ${what}, or you may not see it.`);
