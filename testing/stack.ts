import { query } from '../cli/src/servers/query.js';
import { Client, createWorkspace, PASSWORD, type Workspace } from './client.js';

export const OPERATOR_TOKEN = 'an-operator-token-for-tests-and-benchmarks';
export const OWNER = { email: 'owner@example.com', password: PASSWORD };

export type Env = Record<string, string | undefined>;

/** The caller's own settings are left out, so that a run can reach neither their servers nor their LLM. */
export function testEnv(...overrides: Env[]): Env {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VOUCH_(?!MODEL_DIR)|OPENAI_|OTEL_|QDRANT_|DATABASE_URL$|NATS_URL$|NODE_ENV$)/.test(name),
  );
  const defaults = {
    VOUCH_RATE_LIMIT: '0',
    VOUCH_OPERATOR_TOKEN: OPERATOR_TOKEN,
    VOUCH_OWNER_EMAIL: OWNER.email,
    VOUCH_OWNER_PASSWORD: OWNER.password,
    QDRANT_URL: process.env.VOUCH_TEST_QDRANT_URL,
  };
  return Object.assign(Object.fromEntries(inherited), defaults, ...overrides);
}

/** `npm run` passes on the checkout's own settings, which an install elsewhere must not see. */
export const withoutNpmSettings = (env: Env): Env =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)));

export interface Addresses {
  url: string;
  grpcAddress: string;
  databaseUrl: string;
  /** As the services connect: with full rights. */
  natsUrl: string;
  dataDir: string;
}

/** A running Vouch, however it was started. */
export abstract class Stack implements Addresses {
  abstract readonly url: string;
  abstract readonly grpcAddress: string;
  abstract readonly databaseUrl: string;
  abstract readonly natsUrl: string;
  abstract readonly dataDir: string;

  /** All that its processes have printed. */
  abstract log(): string;

  /** As an agent connects: with no user. */
  get agentNatsUrl(): string {
    return `nats://${new URL(this.natsUrl).host}`;
  }

  get anonymous(): Client {
    return new Client(this.url);
  }

  get operator(): Client {
    return new Client(this.url, OPERATOR_TOKEN);
  }

  newWorkspace(slug?: string): Promise<Workspace> {
    return createWorkspace(this.url, OPERATOR_TOKEN, slug);
  }

  /** For what the API cannot show or do, such as searching every table or tampering with a row. */
  sql<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return query(this.databaseUrl, text, values);
  }
}
