import { createCipheriv, createDecipheriv } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { VouchError } from '#contracts';
import { KeyedHasher } from '#platform';

// One block, so no mode of chaining is needed. Its second half stays zero, which shows a forgery.
const CIPHER = 'aes-256-ecb';
const BLOCK_BYTES = 16;

/** A place in the log, enciphered: plain numbers would count the events that a caller may not see. */
@Injectable()
export class EventCursors {
  constructor(private readonly hasher: KeyedHasher) {}

  at(workspaceId: string, seq: number): string {
    const block = Buffer.alloc(BLOCK_BYTES);
    block.writeBigUInt64BE(BigInt(seq));
    return createCipheriv(CIPHER, this.keyOf(workspaceId), null).update(block).toString('hex');
  }

  seqOf(workspaceId: string, cursor: string): number {
    const decipher = createDecipheriv(CIPHER, this.keyOf(workspaceId), null).setAutoPadding(false);
    const block = /^[\da-f]{32}$/.test(cursor) ? decipher.update(cursor, 'hex') : undefined;
    if (block?.readBigUInt64BE(BLOCK_BYTES / 2) !== 0n)
      throw new VouchError('invalid_request', "cursor: must come from this workspace's event stream.");
    return Number(block.readBigUInt64BE());
  }

  private keyOf(workspaceId: string): Buffer {
    return Buffer.from(this.hasher.hash('event cursor', workspaceId), 'hex');
  }
}
