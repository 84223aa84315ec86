import { once } from 'node:events';
import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { VouchError, type Problem } from '#contracts';
import type { Log } from '#platform';
import { toVouchError } from '../relay/failures.js';
import { retryAfterSeconds } from '../relay/rate-limits.js';
import { bodyTooLarge } from './body-limits.js';

const PROBLEM_TYPE = 'application/problem+json; charset=utf-8';
const LONGEST_DRAIN_MS = 2000;

const badUrl = () =>
  new VouchError('invalid_request', 'The URL is malformed or too long. Percent-encode its parts as UTF-8.');

/** Words for the refusals that Nest and Fastify make themselves. Their own messages may quote the request. */
function fromFramework(status: number): VouchError {
  if (status === 404)
    return new VouchError('not_found', 'There is no such route. The reference at /api/docs lists them.');
  if (status === 413) return bodyTooLarge();
  if (status === 415) return new VouchError('invalid_request', 'Content-Type: must be application/json.');
  return new VouchError('invalid_request', `The request was refused: ${STATUS_CODES[status] ?? status}.`);
}

/** Closing a connection on unread bytes resets it, and the client would never see the answer. */
async function discardBody({ raw }: FastifyRequest, reply: FastifyReply): Promise<void> {
  reply.removeHeader('connection');
  raw.resume();
  if (raw.complete || reply.raw.shouldKeepAlive) return;
  await once(raw, 'end', { signal: AbortSignal.timeout(LONGEST_DRAIN_MS) }).catch(() => undefined);
}

async function sendProblem(
  reply: FastifyReply,
  error: VouchError,
  overrides?: Partial<Problem>,
): Promise<void> {
  const problem = { ...error.toProblem(), ...overrides };
  const wait = retryAfterSeconds(error);
  if (wait) reply.header('retry-after', wait);
  if (problem.status === 401 && !reply.hasHeader('www-authenticate'))
    reply.header('www-authenticate', 'Bearer');
  await discardBody(reply.request, reply);
  reply
    .removeHeader('content-disposition')
    .status(problem.status)
    .type(PROBLEM_TYPE)
    .send(JSON.stringify(problem));
}

export const methodNotAllowed = (reply: FastifyReply, allowed: string[]): Promise<void> =>
  sendProblem(
    reply.header('allow', allowed.join(', ')),
    new VouchError('invalid_request', `This route takes ${allowed.join(', ')}.`),
    { status: 405, title: 'Method not allowed' },
  );

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const isRefusal = error instanceof HttpException && error.getStatus() < 500;
    return sendProblem(reply, isRefusal ? fromFramework(error.getStatus()) : toVouchError(error, this.log));
  }
}

export function refuseUrl(_error: Error, _request: FastifyRequest, reply: FastifyReply): void {
  void sendProblem(reply, badUrl());
}

/** Answers what Node could not read as HTTP at all. */
export function refuseMessage(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable) return void socket.destroy();
  const problem = (
    error.code === 'HPE_HEADER_OVERFLOW'
      ? new VouchError('too_large', 'The URL and headers together are over the limit of 64 KB.')
      : new VouchError('invalid_request', 'The request is not well-formed HTTP, or did not arrive in time.')
  ).toProblem();
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
    `content-type: ${PROBLEM_TYPE}`,
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
