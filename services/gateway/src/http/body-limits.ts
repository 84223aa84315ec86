import type { IncomingMessage, ServerResponse } from 'node:http';
import { VouchError } from '#contracts';
import { LARGEST_BODY_BYTES } from '../relay/json.js';
import { overloaded } from '../relay/relay.js';

const MOST_BYTES_HELD = 10 * LARGEST_BODY_BYTES;
/** Bodies up to this size are let in however many uploads are under way. */
const SMALL_BODY_BYTES = 64 * 1024;

export const bodyTooLarge = () =>
  new VouchError('too_large', 'The body is over the limit of 20 MB. Send it in parts.');

/** The two limits that Fastify lacks: on all the parts of an upload, and on all the bodies in memory. */
export class BodyLimits {
  private held = 0;

  /** Counts a body as it is read, until it is answered. Past a limit, its parser sees the stream fail. */
  watch(body: IncomingMessage, response: ServerResponse): void {
    let bytes = 0;
    const refuse = (error: VouchError) => {
      body.off('data', count);
      // After the parser has had this chunk, as it may refuse the body itself and stop listening.
      process.nextTick(() => body.listenerCount('error') > 0 && body.emit('error', error));
    };
    const count = ({ length }: Buffer) => {
      bytes += length;
      this.held += length;
      if (bytes > LARGEST_BODY_BYTES) refuse(bodyTooLarge());
      else if (this.held > MOST_BYTES_HELD && bytes > SMALL_BODY_BYTES) refuse(overloaded());
    };
    // Paused, so that nothing flows before the parser listens.
    body.pause().on('data', count);
    response.once('close', () => {
      body.off('data', count);
      this.held -= bytes;
    });
  }
}
