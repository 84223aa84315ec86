import { VouchError, type VouchErrorCode } from '#client';
import { messageOf, notice } from '../terminal.js';
import { EXIT, EXIT_BY_ERROR } from './exit-codes.js';
import { print, type Printing } from './output.js';

const FILE_FAULTS = new Map<unknown, [VouchErrorCode, string]>([
  ['ENOENT', ['not_found', 'there is no such file or folder']],
  ['ENOTDIR', ['not_found', 'there is no such file or folder']],
  ['EISDIR', ['invalid_request', 'is a folder; name a file']],
  ['EACCES', ['forbidden', 'permission denied']],
]);

export const misuse = (message: string): VouchError => new VouchError('invalid_request', message);

export function problemOf(error: unknown): { code: VouchErrorCode; detail: string } {
  if (error instanceof VouchError) return { code: error.code, detail: error.message };
  const { code, path } = Object(error) as NodeJS.ErrnoException;
  const fault = FILE_FAULTS.get(code);
  if (fault && path) return { code: fault[0], detail: `${path}: ${fault[1]}.` };
  return { code: 'internal', detail: messageOf(error) };
}

export function reportFailure(error: unknown, options: Printing): void {
  const problem = problemOf(error);
  const hint = problem.code === 'unreachable' ? ' Start it with "vouch up", or set VOUCH_URL.' : '';
  notice(`vouch: ${problem.detail}${hint}`);
  print(options, problem, '');
  process.exitCode = EXIT_BY_ERROR[problem.code] ?? EXIT.failed;
}
