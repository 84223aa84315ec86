import { z } from 'zod';
import { openCall } from './call.js';
import {
  ById,
  Id,
  label,
  Named,
  Nothing,
  pageOf,
  paging,
  Sensitivity,
  Slug,
  Time,
  TimeInput,
  TrustedFor,
} from './fields.js';
import { defineOperation } from './operation.js';

export const Role = z.enum(['owner', 'editor', 'va', 'viewer']);
export type Role = z.infer<typeof Role>;

export const ScopeKind = z.enum(['team', 'client', 'personal', 'publishable']);
export type ScopeKind = z.infer<typeof ScopeKind>;

export const Access = z.enum(['read', 'write']);
export type Access = z.infer<typeof Access>;

export const Email = label(254)
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'must be an email address');
export const Password = z.string().min(8, 'must be at least 8 characters').max(1024);

export const Person = z
  .object({ id: Id, email: z.string(), name: z.string(), role: Role, personal_scope: Slug, created_at: Time })
  .meta({ id: 'Person' });
export type Person = z.infer<typeof Person>;

export const Grant = z.object({ scope: Slug, person_id: Id, access: Access }).meta({ id: 'Grant' });
export type Grant = z.infer<typeof Grant>;

export const Scope = z
  .object({
    id: Id,
    slug: Slug,
    name: z.string(),
    kind: ScopeKind,
    access: Access.describe('What the caller may do in it.'),
  })
  .meta({ id: 'Scope' });
export type Scope = z.infer<typeof Scope>;

/** Every key's secret starts with this, and no sign-in token does. */
export const KEY_PREFIX = 'vouch_key_';

const trust = {
  trusted: z.boolean(),
  trusted_for: TrustedFor.nullable().describe('Null for an ordinary key.'),
  may_erase_subjects: z.boolean(),
  label: z
    .string()
    .describe('"proposes for review", "writes without review" or "writes without review about end users".'),
};

export const Key = z
  .object({
    id: Id,
    name: z.string(),
    person: Named,
    person_id: Id,
    ...trust,
    scopes: z.array(Slug).nullable().describe("Null when the key has all of its person's scopes."),
    max_sensitivity: Sensitivity.nullable(),
    expires_at: Time.nullable(),
    revoked_at: Time.nullable(),
    last_used_at: Time.nullable().describe('Up to a minute behind.'),
    created_at: Time,
  })
  .meta({ id: 'Key' });
export type Key = z.infer<typeof Key>;

export const Me = z
  .object({
    workspace: Slug,
    kind: z.enum(['person', 'key']),
    person: z.object({ id: Id, email: z.string(), name: z.string(), role: Role }),
    key: z.object({ id: Id, name: z.string(), ...trust }).nullable(),
    max_sensitivity: Sensitivity,
    personal_scope: Slug.nullable(),
    active_client: Slug.nullable(),
    scopes: z.array(Scope),
  })
  .meta({ id: 'Me' });
export type Me = z.infer<typeof Me>;

export const SignedIn = z
  .object({ token: z.string(), expires_at: Time, person: Person })
  .meta({ id: 'SignedIn' });
export type SignedIn = z.infer<typeof SignedIn>;

export const listScopes = defineOperation({
  service: 'governance',
  name: 'list-scopes',
  route: 'GET /scopes',
  tag: 'Access',
  summary: 'List the scopes that the caller may read',
  input: z.strictObject({
    person_id: Id.optional().describe("For the owner: this person's scopes and access instead."),
    ...paging,
  }),
  output: pageOf(Scope),
});

export const createScope = defineOperation({
  service: 'governance',
  name: 'create-scope',
  route: 'POST /scopes',
  tag: 'Access',
  summary: 'Create a scope',
  input: z.strictObject({ slug: Slug, name: label(200).optional(), kind: ScopeKind.exclude(['personal']) }),
  example: { slug: 'northwind', name: 'Northwind Traders', kind: 'client' },
  output: Scope,
  statuses: { 201: 'The scope.' },
});

export const renameScope = defineOperation({
  service: 'governance',
  name: 'rename-scope',
  route: 'PATCH /scopes/{slug}',
  tag: 'Access',
  summary: 'Rename a scope',
  description: 'For the owner. The slug stays.',
  input: z.strictObject({ slug: Slug, name: label(200) }),
  example: { name: 'Northwind Group' },
  output: Scope,
});

export const listGrants = defineOperation({
  service: 'governance',
  name: 'list-grants',
  route: 'GET /scopes/{slug}/grants',
  tag: 'Access',
  summary: "List a scope's grants",
  input: z.strictObject({ slug: Slug, ...paging }),
  output: pageOf(Grant),
});

export const setGrant = defineOperation({
  service: 'governance',
  name: 'set-grant',
  route: 'PUT /scopes/{slug}/grants/{person_id}',
  tag: 'Access',
  summary: 'Grant a person access to a scope',
  input: z.strictObject({ slug: Slug, person_id: Id, access: Access }),
  example: { access: 'write' },
  output: Grant,
});

export const removeGrant = defineOperation({
  service: 'governance',
  name: 'remove-grant',
  route: 'DELETE /scopes/{slug}/grants/{person_id}',
  tag: 'Access',
  summary: 'Take a grant away',
  input: z.strictObject({ slug: Slug, person_id: Id }),
  output: Nothing,
  statuses: { 204: 'Removed.' },
});

export const listKeys = defineOperation({
  service: 'governance',
  name: 'list-keys',
  route: 'GET /keys',
  tag: 'Access',
  summary: 'List keys',
  input: z.strictObject(paging),
  output: pageOf(Key),
});

export const issueKey = defineOperation({
  service: 'governance',
  name: 'issue-key',
  route: 'POST /keys',
  tag: 'Access',
  summary: 'Issue a key',
  description:
    "An ordinary key proposes. Only the owner may set `trusted` or `trusted_for`, which let it write without review, `may_erase_subjects` or `person_id`. `secret` is null when the first answer was lost and this one is a retry's: revoke that key and issue another.",
  input: z.strictObject({
    name: label(200),
    scopes: z.array(Slug).min(1).max(200).optional(),
    max_sensitivity: Sensitivity.optional(),
    expires_at: TimeInput.optional(),
    trusted: z.boolean().optional(),
    trusted_for: TrustedFor.optional().describe(
      'Implies `trusted`, whose default is `everything`. With `subjects`, only an unflagged write about an end user skips review.',
    ),
    may_erase_subjects: z
      .boolean()
      .optional()
      .describe('Allows `POST /erasures`, within the scopes that it writes.'),
    person_id: Id.optional(),
  }),
  example: { name: 'Support agent', scopes: ['general'], max_sensitivity: 'open' },
  output: Key.extend({
    secret: z.string().nullable().describe('Shown once: null when the request repeats an idempotency key.'),
  }),
  statuses: { 201: 'The key, with its secret shown this once.' },
});

export const revokeKey = defineOperation({
  service: 'governance',
  name: 'revoke-key',
  route: 'DELETE /keys/{id}',
  tag: 'Access',
  summary: 'Revoke a key',
  input: ById,
  output: Nothing,
  statuses: { 204: 'Revoked.' },
});

/** From whichever service a key has just asked. */
export const noteKeyUse = openCall('governance', 'note-key-use', ById, Nothing);
