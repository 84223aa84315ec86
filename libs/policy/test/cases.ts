// The access rules as data. The same table runs against the pure policy and against a running Vouch.
// Each caller's row is complete: whatever it does not list is denied.

/** `own` is the caller's personal scope and `colleague` another person's. */
export const SCOPES = {
  general: 'team',
  research: 'team',
  publishable: 'publishable',
  acme: 'client',
  globex: 'client',
  own: 'personal',
  colleague: 'personal',
};

export const SENSITIVITIES = ['open', 'sensitive', 'internal'];

const EVERY_SCOPE = Object.keys(SCOPES);

export const CASES = [
  {
    name: 'the owner',
    role: 'owner',
    reads: EVERY_SCOPE,
    writes: EVERY_SCOPE,
    recalls: ['general', 'research', 'publishable', 'own'],
    sees: SENSITIVITIES,
  },
  {
    name: 'an editor with no grant',
    role: 'editor',
    reads: ['general', 'publishable', 'own'],
    writes: ['general', 'own'],
    recalls: ['general', 'publishable', 'own'],
    sees: SENSITIVITIES,
  },
  {
    name: 'an editor with grants and an active client',
    role: 'editor',
    grants: { acme: 'write', globex: 'read', research: 'read', publishable: 'write' },
    activeClient: 'acme',
    reads: ['general', 'research', 'publishable', 'acme', 'globex', 'own'],
    writes: ['general', 'publishable', 'acme', 'own'],
    recalls: ['general', 'research', 'publishable', 'acme', 'own'],
    sees: SENSITIVITIES,
  },
  {
    name: 'a VA with a client',
    role: 'va',
    grants: { acme: 'write' },
    reads: ['general', 'publishable', 'acme', 'own'],
    writes: ['general', 'acme', 'own'],
    recalls: ['general', 'publishable', 'own'],
    sees: ['open'],
  },
  {
    name: 'a viewer, even with a grant to write',
    role: 'viewer',
    grants: { acme: 'write' },
    reads: ['general', 'publishable', 'acme', 'own'],
    writes: [],
    recalls: ['general', 'publishable', 'own'],
    sees: ['open'],
  },
  {
    name: "the owner's trusted key",
    role: 'owner',
    key: { trusted: true },
    reads: EVERY_SCOPE,
    writes: EVERY_SCOPE.filter((scope) => scope !== 'publishable'),
    recalls: ['general', 'research', 'publishable', 'own'],
    sees: SENSITIVITIES,
  },
  {
    name: "the owner's key, narrowed to one client and to sensitive",
    role: 'owner',
    key: { scopes: ['globex'], max_sensitivity: 'sensitive' },
    activeClient: 'globex',
    reads: ['globex'],
    writes: ['globex'],
    recalls: ['globex'],
    sees: ['open', 'sensitive'],
  },
  {
    name: "a VA's key that asks for more than its person has",
    role: 'va',
    grants: { acme: 'read' },
    key: { max_sensitivity: 'internal' },
    reads: ['general', 'publishable', 'acme', 'own'],
    writes: ['general', 'own'],
    recalls: ['general', 'publishable', 'own'],
    sees: ['open'],
  },
];

/** Every pairing of a scope and a sensitivity, as "scope/sensitivity". */
export const cells = (scopes, sensitivities) =>
  scopes.flatMap((scope) => sensitivities.map((sensitivity) => `${scope}/${sensitivity}`)).sort();
