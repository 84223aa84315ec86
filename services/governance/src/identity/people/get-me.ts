import { Me } from '#contracts';
import { highest, keyLabel, type Caller } from '#policy';
import { presentScope } from '../scopes/list-scopes.js';

export const getMe = ({ workspace, person, key, ...access }: Caller): Me => ({
  workspace: workspace.slug,
  kind: key ? 'key' : 'person',
  person,
  key: key && { id: key.id, name: key.name, trusted: key.trusted, label: keyLabel(key.trusted) },
  max_sensitivity: highest(access.sensitivities),
  personal_scope: access.personalScope?.slug ?? null,
  active_client: access.activeClient?.slug ?? null,
  scopes: access.scopes.map(presentScope),
});
