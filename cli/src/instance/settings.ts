import { z } from 'zod';
import { platformSettings, portSetting } from '#platform';

export const upSettings = z.object({
  VOUCH_DATA_DIR: z
    .string()
    .optional()
    .describe('Where `vouch up` keeps its data. Default: `vouch` in `XDG_DATA_HOME` or `~/.local/share`.'),
  VOUCH_NATS_PORT: portSetting(7702).describe('The port of the embedded NATS.'),
});

/** What `vouch up` has to know before it loads a service. */
export const launchSettings = platformSettings
  .partial({ DATABASE_URL: true, NATS_URL: true, VOUCH_SECRET: true })
  .extend({ ...upSettings.shape, VOUCH_GRPC_PORT: portSetting(7701) });

/** For required settings that a step does not use, such as the secret during a migration. */
export const STAND_INS = { NATS_URL: 'nats://unused.invalid', VOUCH_SECRET: 'not used by this step' };
