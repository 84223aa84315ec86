import { z } from 'zod';

export type Env = Record<string, string | undefined>;

/** A reason not to start that the operator can act on. Its message is one line and holds no secret. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}

export const wholeNumberSetting = (fallback: number, least = 0, most = Number.MAX_SAFE_INTEGER) => {
  const error = `must be a whole number ${most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`}`;
  return z.coerce
    .number({ error })
    .int({ error })
    .min(least, { error })
    .max(most, { error })
    .default(fallback);
};

export const portSetting = (fallback: number) => wholeNumberSetting(fallback, 1, 65_535);

export const httpUrlSetting = () =>
  z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' });

const required = () => z.string({ error: 'must be set' });

const isNatsServer = (address: string) => /^((nats|tls):\/\/)?[^/\s]+\/?$/.test(address.trim());

export const platformSettings = z.object({
  DATABASE_URL: required()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// address')
    .describe('The Postgres database.'),
  NATS_URL: required()
    .refine(
      (urls) => urls.split(',').every(isNatsServer),
      'must be nats:// or tls:// addresses, separated by commas',
    )
    .describe('The NATS servers, separated by commas. The first may carry `user:password@` or `token@`.'),
  VOUCH_SECRET: required()
    .min(16, 'must be at least 16 characters')
    .describe('Keys the fingerprints and the audit chain. It must never change.'),
  VOUCH_OPERATOR_TOKEN: z
    .string()
    .optional()
    .describe('Bearer token for creating workspaces and for dead letters. Unset, those routes are off.'),
  VOUCH_HOST: z.string().default('127.0.0.1').describe('The address to listen on.'),
  VOUCH_HTTP_PORT: portSetting(7700).describe(
    'The HTTP port. A service other than the gateway serves health there.',
  ),
  VOUCH_PUBLIC_URL: httpUrlSetting()
    .optional()
    .describe('The address that people and assistants reach Vouch at.'),
  VOUCH_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('The least severe level that is logged.'),
  VOUCH_DATABASE_POOL: wholeNumberSetting(8, 2).describe('Postgres connections per service.'),
  VOUCH_MAX_CALLS: wholeNumberSetting(512, 1).describe(
    'Calls that a service works on at once before it answers 503. One workspace gets a share.',
  ),
  VOUCH_NATS_REPLICAS: wholeNumberSetting(1, 1, 5).describe('Copies of each stream; 3 on a NATS cluster.'),
  VOUCH_NATS_CREDS_FILE: z.string().optional().describe('A NATS credentials file.'),
  VOUCH_NATS_CA_FILE: z.string().optional().describe('The authority that signed the NATS certificate.'),
  VOUCH_NATS_CERT_FILE: z.string().optional().describe('A client certificate for NATS.'),
  VOUCH_NATS_KEY_FILE: z.string().optional().describe("That certificate's key."),
});

/** Reads settings against a schema. An empty value counts as unset, as Compose and Helm pass them. */
export function readSettings<Schema extends z.ZodObject>(schema: Schema, env: Env): z.output<Schema> {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (parsed.success) return parsed.data;
  const faults = new Map(parsed.error.issues.map((issue) => [issue.path.join('.'), issue.message]));
  throw new StartupError(`${[...faults].map(([name, fault]) => `${name}: ${fault}`).join('; ')}.`);
}

export class Settings {
  readonly platform: z.output<typeof platformSettings>;
  /** Without a trailing slash. */
  readonly publicUrl: string;

  constructor(readonly env: Env) {
    this.platform = this.read(platformSettings);
    const { VOUCH_PUBLIC_URL, VOUCH_HTTP_PORT } = this.platform;
    this.publicUrl = VOUCH_PUBLIC_URL?.replace(/\/+$/, '') ?? `http://127.0.0.1:${VOUCH_HTTP_PORT}`;
  }

  read<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
    return readSettings(schema, this.env);
  }
}

/** Shared by the services that call an OpenAI-compatible endpoint or keep to its budget. */
export const openAiSettings = z.object({
  OPENAI_BASE_URL: httpUrlSetting().optional().describe('An OpenAI-compatible endpoint, in place of OpenAI.'),
  OPENAI_API_KEY: z.string().optional().describe("That endpoint's key."),
  VOUCH_LLM_MODEL: z
    .string()
    .optional()
    .describe('The model that extracts and judges. Unset, local models do.'),
  VOUCH_LLM_DAILY_TOKENS: wholeNumberSetting(0).describe(
    'LLM tokens per workspace and UTC day; 0 is no limit.',
  ),
});
