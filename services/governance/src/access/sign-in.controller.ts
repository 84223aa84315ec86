import { Controller } from '@nestjs/common';
import { Answers, Outbox, type Asked } from '#bus';
import { signIn, signInVerified, signOut, SYSTEM, VouchError, type SignedIn } from '#contracts';
import { Database, KeyedHasher, sql } from '#platform';
import { requirePerson } from '#policy';
import { Ledger } from '../ledger.js';
import { GovernanceSettings } from '../settings.js';
import { SignInEntity } from './entities.js';
import { passwordMatches } from './secrets.js';
import { SignIns } from './sign-ins.js';

const THROTTLE_MINUTES = 15;

@Controller()
export class SignInController {
  constructor(
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
    private readonly settings: GovernanceSettings,
    private readonly signIns: SignIns,
  ) {}

  @Answers(signIn)
  async signIn({ input }: Asked<typeof signIn>): Promise<SignedIn> {
    if (this.settings.values.VOUCH_OIDC_ISSUER) {
      throw new VouchError(
        'forbidden',
        "Passwords are off. Sign in through your company's provider in the dashboard.",
      );
    }
    const account = await this.signIns.findAccount(input.email, input.workspace);
    const throttleKey = this.hasher.hash('sign-in', account?.id ?? [input.email, input.workspace]);
    await this.countAttempt(throttleKey);
    const matches = await passwordMatches(account?.password_hash, input.password);
    if (account && matches) {
      await this.database.run(sql`delete from governance.sign_in_attempts where account = ${throttleKey}`);
      return this.signIns.open(account, 'password');
    }
    if (account) {
      const { workspace, id } = account;
      await this.outbox.record([
        { name: 'person.sign_in_failed', workspace, actor: SYSTEM, targetId: id, data: { person_id: id } },
      ]);
    }
    throw new VouchError('unauthenticated', 'The email address, the password or the workspace is wrong.');
  }

  @Answers(signInVerified)
  async signInVerified({ input }: Asked<typeof signInVerified>): Promise<SignedIn> {
    if (!this.settings.values.VOUCH_OIDC_ISSUER) {
      throw new VouchError('forbidden', 'Company sign-in is off. Set VOUCH_OIDC_ISSUER for governance too.');
    }
    const account = await this.signIns.findAccount(input.email, input.workspace);
    if (!account) throw new VouchError('unauthenticated', 'Nobody with this email address has been invited.');
    return this.signIns.open(account, 'oidc');
  }

  @Answers(signOut)
  async signOut(request: Asked<typeof signOut>): Promise<void> {
    const { caller } = request;
    requirePerson(caller, 'sign out');
    await this.ledger.write(request, async (change) => {
      await change.tx.manager.delete(SignInEntity, caller.credentialId);
      change.emit('person.signed_out', caller.person.id, { person_id: caller.person.id });
      return {};
    });
  }

  /** Counted in Postgres and before the check, so neither parallel guesses nor more replicas buy extra tries. */
  private async countAttempt(account: string): Promise<void> {
    const lapsed = sql`earlier.since < now() - make_interval(mins => ${THROTTLE_MINUTES})`;
    const attempts = await this.database.count(sql`
      insert into governance.sign_in_attempts as earlier values (${account}, 1, now())
      on conflict (account) do update set
        attempts = case when ${lapsed} then 1 else earlier.attempts + 1 end,
        since = case when ${lapsed} then now() else earlier.since end
      returning attempts as count`);
    if (attempts > this.settings.values.VOUCH_SIGN_IN_ATTEMPTS) {
      throw new VouchError(
        'rate_limited',
        `Too many wrong passwords. Try again within ${THROTTLE_MINUTES} minutes.`,
      );
    }
  }
}
