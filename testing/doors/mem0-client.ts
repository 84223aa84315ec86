// mem0's client reads this when it is imported.
process.env.MEM0_TELEMETRY = 'false';
const { MemoryClient } = await import('mem0ai');

/** mem0's own TypeScript client, with its telemetry off. */
export const mem0Client = (host: string, apiKey: string) => new MemoryClient({ host, apiKey });
