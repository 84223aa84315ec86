import { Me } from '#contracts';
import { highest, type Caller } from '#policy';
import { presentTrust } from '../keys/keys.js';
import { presentScope } from '../scopes/list-scopes.js';

export const getMe = ({ workspace, person, key, ...access }: Caller): Me => ({
  workspace: workspace.slug,
  kind: key ? 'key' : 'person',
  person,
  key: key && { id: key.id, name: key.name, ...presentTrust(key.trustedFor, key.mayEraseSubjects) },
  max_sensitivity: highest(access.sensitivities),
  personal_scope: access.personalScope?.slug ?? null,
  active_client: access.activeClient?.slug ?? null,
  scopes: access.scopes.map(presentScope),
});
