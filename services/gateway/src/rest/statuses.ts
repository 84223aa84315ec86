import type { FastifyReply } from 'fastify';

/** Sets the HTTP status of a write from what became of it. */
export function withStatus<Answer extends { status: string; repeat?: boolean }>(
  reply: FastifyReply,
  answer: Answer,
): Answer {
  if (answer.status === 'created') reply.status(201);
  else reply.status(answer.status === 'pending_review' && !answer.repeat ? 202 : 200);
  return answer;
}
