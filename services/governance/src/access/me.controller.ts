import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { getMe, updateMe, VouchError, type Me } from '#contracts';
import { Database } from '#platform';
import { highest, keyLabel, readableScope, type Caller } from '#policy';
import { KeyEntity, SignInEntity } from './entities.js';
import { presentScope } from './scopes.js';

const presentCaller = ({ workspace, person, key, ...access }: Caller): Me => ({
  workspace: workspace.slug,
  kind: key ? 'key' : 'person',
  person,
  key: key && { id: key.id, name: key.name, trusted: key.trusted, label: keyLabel(key.trusted) },
  max_sensitivity: highest(access.sensitivities),
  personal_scope: access.personalScope?.slug ?? null,
  active_client: access.activeClient?.slug ?? null,
  scopes: access.scopes.map(presentScope),
});

@Controller()
export class MeController {
  constructor(private readonly database: Database) {}

  @Answers(getMe)
  get({ caller }: Asked<typeof getMe>): Me {
    return presentCaller(caller);
  }

  /** The active client belongs to the credential, so one assistant's switch does not move another's. */
  @Answers(updateMe)
  async update({ caller, input }: Asked<typeof updateMe>): Promise<Me> {
    if (input.active_client === undefined) return presentCaller(caller);
    const activeClient = input.active_client === null ? null : readableScope(caller, input.active_client);
    if (activeClient && activeClient.kind !== 'client') {
      throw new VouchError(
        'invalid_request',
        `active_client: "${activeClient.slug}" is a ${activeClient.kind} scope, not a client.`,
      );
    }
    await this.database.manager.update(caller.key ? KeyEntity : SignInEntity, caller.credentialId, {
      active_client_id: activeClient?.id ?? null,
    });
    return presentCaller({ ...caller, activeClient });
  }
}
