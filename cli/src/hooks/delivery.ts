import type { Vouch, VouchErrorCode } from '#client';
import { connect } from '../client/credentials.js';
import { problemOf } from '../client/failure.js';
import { digest } from '../client/private-files.js';
import type { Destination } from './destination.js';
import { inParts, lengthOf } from './parts.js';
import { conversationIn, discard, noteRefusal, waitingFiles, type Conversation } from './spool.js';
import type { Turn } from './transcript.js';

/** Under Vouch's default limit for a session. */
const PART_CHARACTERS = 140_000;
const SMALLEST_PART = 200;
const OUTAGES: VouchErrorCode[] = ['unreachable', 'timeout', 'unavailable', 'rate_limited'];

export interface Delivery {
  sent: number;
  waiting: { file: string; repository?: string; code: VouchErrorCode; detail: string }[];
}

async function sendPart(vouch: Vouch, conversation: Conversation, messages: Turn[]): Promise<void> {
  const session = { session_id: conversation.session_id, scope: conversation.scope, messages };
  const sendEach = async (parts: Turn[][]) => {
    for (const part of parts) await sendPart(vouch, conversation, part);
  };
  try {
    // By its content, so that two senders at once, or a resumed conversation, make one source of a part.
    await vouch.submitSession(session, { idempotencyKey: digest(session) });
  } catch (error) {
    const { code } = problemOf(error);
    const [length, middle] = [lengthOf(messages), Math.floor(messages.length / 2)];
    // This server, or a proxy before it, has a lower limit.
    if (code === 'too_large' && length > SMALLEST_PART)
      return sendEach(inParts(messages, Math.ceil(length / 2)));
    if (code !== 'garbled') throw error;
    // Pasted binary data costs only its own turn.
    if (middle > 0) await sendEach([messages.slice(0, middle), messages.slice(middle)]);
  }
}

/** Its own key, or the one that has since replaced it for the same server, repository and scope. */
const destinationOf = ({ key, url, repository, scope }: Conversation, known: Destination[]) =>
  known.find(({ token }) => digest(token) === key) ??
  known.find((one) => one.url === url && one.repository === repository && one.scope === scope);

/** Hands in each waiting conversation that one of the destinations is for, oldest first. */
export async function sendWaiting(destinations: Destination[]): Promise<Delivery> {
  const delivery: Delivery = { sent: 0, waiting: [] };
  const outages = new Map<string, ReturnType<typeof problemOf>>();
  for (const file of waitingFiles()) {
    const conversation = conversationIn(file);
    if (!conversation) continue;
    const { repository, scope = '<its scope>' } = conversation;
    const to = destinationOf(conversation, destinations);
    if (!to) {
      const detail = `Its key is gone. Run "vouch connect claude-code --scope ${scope}" in ${repository}, or delete the file.`;
      delivery.waiting.push({ file, repository, code: 'unauthenticated', detail });
      continue;
    }
    let problem = outages.get(to.url);
    try {
      if (!problem) {
        const vouch = connect({ url: to.url, token: to.token });
        for (const part of inParts(conversation.messages, PART_CHARACTERS))
          await sendPart(vouch, conversation, part);
        discard(file);
        delivery.sent++;
      }
    } catch (error) {
      problem = problemOf(error);
      if (OUTAGES.includes(problem.code)) outages.set(to.url, problem);
      else noteRefusal(file, conversation, problem.detail);
    }
    if (problem) delivery.waiting.push({ file, repository, ...problem });
  }
  return delivery;
}
