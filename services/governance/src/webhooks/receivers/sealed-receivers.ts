import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { KeyedHasher } from '#platform';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export interface Receiver {
  url: string;
  secret: string;
}

/** Signing needs the secret itself, so it is encrypted and not hashed. So is the address, since Slack's is a credential. */
@Injectable()
export class SealedReceivers {
  constructor(private readonly hasher: KeyedHasher) {}

  seal(webhookId: string, receiver: Receiver): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.keyOf(webhookId), nonce);
    const parts = [nonce, cipher.update(JSON.stringify(receiver)), cipher.final(), cipher.getAuthTag()];
    return Buffer.concat(parts).toString('base64');
  }

  /** Undefined if the row was altered, or sealed under another `VOUCH_SECRET`. */
  open({ id, sealed }: { id: string; sealed: string }): Receiver | undefined {
    const bytes = Buffer.from(sealed, 'base64');
    try {
      const decipher = createDecipheriv(CIPHER, this.keyOf(id), bytes.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const text = [decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()];
      return JSON.parse(Buffer.concat(text).toString()) as Receiver;
    } catch {
      return undefined;
    }
  }

  private keyOf(webhookId: string): Buffer {
    return Buffer.from(this.hasher.hash('webhook', webhookId), 'hex');
  }
}
