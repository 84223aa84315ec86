import { KeyedHasher } from '#platform';
import { qdrantClient } from '../services/search/src/dense/qdrant-client.js';
import { collectionPrefix, installationOf } from '../services/search/src/dense/collection-names.js';
import type { Servers } from './servers.js';

/** This cluster's own collections on the server in `VOUCH_TEST_QDRANT_URL`, if that is set. */
export function qdrantOf({ servers }: { servers: Servers }) {
  const url = process.env.VOUCH_TEST_QDRANT_URL;
  if (!url) return undefined;
  const client = qdrantClient({ url });
  const prefix = collectionPrefix(installationOf(new KeyedHasher(servers.env.VOUCH_SECRET)));
  const collections = async () =>
    (await client.getCollections()).collections
      .map(({ name }) => name)
      .filter((name) => name.startsWith(prefix));
  return {
    async wipe(): Promise<void> {
      for (const name of await collections()) await client.deleteCollection(name);
    },
    async pointIds(): Promise<Set<string>> {
      const all = { limit: 1_000_000, with_payload: false };
      const pages = await Promise.all((await collections()).map((name) => client.scroll(name, all)));
      return new Set(pages.flatMap(({ points }) => points.map(({ id }) => String(id))));
    },
  };
}
