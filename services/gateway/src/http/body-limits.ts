import type { IncomingMessage, ServerResponse } from 'node:http';
import { VouchError } from '#contracts';
import { LARGEST_BODY_BYTES } from '../relay/json.js';
import { overloaded } from '../relay/relay.js';

const MOST_BYTES_HELD = 10 * LARGEST_BODY_BYTES;
/** So that no one sender can use up the room of all. */
const MOST_BYTES_HELD_FOR_ONE = MOST_BYTES_HELD / 2;
const MOST_BYTES_HELD_FOR_STRANGERS = 2 * LARGEST_BODY_BYTES;
/** Bodies up to this size are let in however many uploads are under way. */
export const SMALL_BODY_BYTES = 64 * 1024;

/** All whose credential is missing or unchecked count as this one sender, which has room of its own. */
export const STRANGERS = '';

export const bodyTooLarge = () =>
  new VouchError('too_large', 'The body is over the limit of 20 MB. Send it in parts.');

/** The two limits that Fastify lacks: on all the parts of an upload, and on all the bodies in memory. */
export class BodyLimits {
  private held = 0;
  private readonly heldFor = new Map<string, number>();

  /** Counts a body as it is read, until it is answered. Past a limit, its parser sees the stream fail. */
  watch(body: IncomingMessage, response: ServerResponse, sender: string): void {
    let bytes = 0;
    const refuse = (error: VouchError) => {
      body.off('data', count);
      // After the parser has had this chunk, as it may refuse the body itself and stop listening.
      process.nextTick(() => body.listenerCount('error') > 0 && body.emit('error', error));
    };
    const count = ({ length }: Buffer) => {
      bytes += length;
      this.hold(sender, length);
      if (bytes > LARGEST_BODY_BYTES) refuse(bodyTooLarge());
      else if (bytes > SMALL_BODY_BYTES && this.isFullFor(sender)) refuse(overloaded());
    };
    // Paused, so that nothing flows before the parser listens.
    body.pause().on('data', count);
    response.once('close', () => {
      body.off('data', count);
      this.hold(sender, -bytes);
    });
  }

  private hold(sender: string, bytes: number): void {
    const total = (this.heldFor.get(sender) ?? 0) + bytes;
    if (total > 0) this.heldFor.set(sender, total);
    else this.heldFor.delete(sender);
    if (sender !== STRANGERS) this.held += bytes;
  }

  private isFullFor(sender: string): boolean {
    const own = this.heldFor.get(sender) ?? 0;
    return sender === STRANGERS
      ? own > MOST_BYTES_HELD_FOR_STRANGERS
      : own > MOST_BYTES_HELD_FOR_ONE || this.held > MOST_BYTES_HELD;
  }
}
