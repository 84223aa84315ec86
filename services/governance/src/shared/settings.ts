import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Email, Password } from '#contracts';
import { companySignInSettings, Settings, wholeNumberSetting } from '#platform';
import { allowedHostsSetting } from './allowed-hosts.js';

export const HOUR_MS = 3_600_000;

export const governanceSettings = z.object({
  VOUCH_OWNER_EMAIL: Email.optional().describe(
    'The owner of the first workspace, `default`. Read on the first start only.',
  ),
  VOUCH_OWNER_PASSWORD: Password.optional().describe("That owner's password. Read on the first start only."),
  ...companySignInSettings.shape,
  VOUCH_SIGN_IN_HOURS: wholeNumberSetting(168, 1, 8760).describe('How long a sign-in lasts.'),
  VOUCH_SIGN_IN_ATTEMPTS: wholeNumberSetting(10, 1).describe('Wrong passwords for an account in 15 minutes.'),
  VOUCH_MAX_WAITING_PER_KEY: wholeNumberSetting(100, 1).describe('Proposals that one key may have waiting.'),
  VOUCH_MAX_WAITING_PER_SESSION: wholeNumberSetting(20, 1).describe('The same, for one session of that key.'),
  VOUCH_MAX_HOT: wholeNumberSetting(20, 1).describe('Hot memories per scope and subject.'),
  VOUCH_COLD_AFTER_DAYS: wholeNumberSetting(90, 1, 36_500).describe(
    'Days unused after which a warm memory turns cold.',
  ),
  VOUCH_WEBHOOK_ALLOWED_HOSTS: allowedHostsSetting.describe(
    'Loopback and private names, addresses and ranges that webhooks may call, separated by commas.',
  ),
});

@Injectable()
export class GovernanceSettings {
  readonly values: z.output<typeof governanceSettings>;

  constructor(settings: Settings) {
    this.values = settings.read(governanceSettings);
  }
}
