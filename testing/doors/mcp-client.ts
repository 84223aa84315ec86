import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export const REVISIONS = ['2026-07-28', '2025-11-25'] as const;

/** The official SDK's client, connected with a key. */
export async function connectMcp(url: string, token: string | undefined, revision: string = REVISIONS[0]) {
  const client = new Client(
    { name: 'vouch-tests', version: '1' },
    { versionNegotiation: { mode: revision === REVISIONS[0] ? { pin: revision } : 'legacy' } },
  );
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return client;
}
