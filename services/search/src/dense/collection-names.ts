import { createHash } from 'node:crypto';
import type { KeyedHasher } from '#platform';
import type { VectorSpace } from './vector-index.js';

/** Tells this installation's collections from those of another on the same server. */
export const installationOf = (hasher: KeyedHasher): string => hasher.hash('index').slice(0, 8);

export const collectionPrefix = (installation: string): string => `vouch-${installation}-`;

export function collectionName(installation: string, { model, dimensions }: VectorSpace): string {
  const digest = createHash('sha256').update(model).digest('hex').slice(0, 8);
  return `${collectionPrefix(installation)}${model.replace(/\W+/g, '-').slice(-60)}-${dimensions}-${digest}`;
}
