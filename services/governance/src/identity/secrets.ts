import { randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';

/** The prefix lets secret scanners, Vouch's own guardrails among them, recognise a leaked token. */
export const newToken = (kind: 'key' | 'session' | 'refresh', bytes: Buffer = randomBytes(32)): string =>
  `vouch_${kind}_${bytes.toString('base64url')}`;

/** Argon2id, with the library's default of 19 MiB and two passes. */
export const hashPassword = async (password: string | undefined): Promise<string | null> =>
  password === undefined ? null : hash(password.normalize('NFKC'));

/** Takes as long without a hash as with one, so that timing does not tell which accounts exist. */
export async function passwordMatches(
  passwordHash: string | null | undefined,
  password: string,
): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, password.normalize('NFKC'));
  await hashPassword(password);
  return false;
}
