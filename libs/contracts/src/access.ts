import { z } from 'zod';
import { callerCall, openCall, operatorCall } from './call.js';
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
} from './fields.js';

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

export const Key = z
  .object({
    id: Id,
    name: z.string(),
    person: Named,
    person_id: Id,
    trusted: z.boolean(),
    label: z.string().describe('"writes without review" for a trusted key, else "proposes for review".'),
    scopes: z.array(Slug).nullable().describe("Null when the key has all of its person's scopes."),
    max_sensitivity: Sensitivity.nullable(),
    expires_at: Time.nullable(),
    revoked_at: Time.nullable(),
    created_at: Time,
  })
  .meta({ id: 'Key' });
export type Key = z.infer<typeof Key>;

export const Me = z
  .object({
    workspace: Slug,
    kind: z.enum(['person', 'key']),
    person: z.object({ id: Id, email: z.string(), name: z.string(), role: Role }),
    key: z.object({ id: Id, name: z.string(), trusted: z.boolean(), label: z.string() }).nullable(),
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

export const signIn = openCall(
  'governance',
  'sign-in',
  z.strictObject({ email: Email, password: z.string().max(1024), workspace: Slug.optional() }),
  SignedIn,
);
/** For the gateway alone, once the company's provider has verified the address. No route relays it. */
export const signInVerified = openCall(
  'governance',
  'sign-in-verified',
  z.strictObject({ email: Email, workspace: Slug.optional() }),
  SignedIn,
);
export const signOut = callerCall('governance', 'sign-out', Nothing, Nothing);

export const createWorkspace = operatorCall(
  'governance',
  'create-workspace',
  z.strictObject({
    slug: Slug,
    owner: z.strictObject({ email: Email, name: label(200), password: Password.optional() }),
  }),
  z.object({ id: Id, slug: Slug, owner: Person }),
);

export const getMe = callerCall('governance', 'get-me', Nothing, Me);
export const updateMe = callerCall(
  'governance',
  'update-me',
  z.strictObject({ active_client: Slug.nullable().optional() }),
  Me,
);

const personFields = { email: Email, name: label(200), role: Role, password: Password.optional() };
export const listPeople = callerCall('governance', 'list-people', z.strictObject(paging), pageOf(Person));
export const addPerson = callerCall('governance', 'add-person', z.strictObject(personFields), Person);
export const updatePerson = callerCall(
  'governance',
  'update-person',
  z.strictObject(personFields).partial().extend({ id: Id }),
  Person,
);
export const removePerson = callerCall('governance', 'remove-person', ById, Nothing);

export const listScopes = callerCall('governance', 'list-scopes', z.strictObject(paging), pageOf(Scope));
export const createScope = callerCall(
  'governance',
  'create-scope',
  z.strictObject({ slug: Slug, name: label(200).optional(), kind: ScopeKind.exclude(['personal']) }),
  Scope,
);
export const listGrants = callerCall(
  'governance',
  'list-grants',
  z.strictObject({ slug: Slug, ...paging }),
  pageOf(Grant),
);
export const setGrant = callerCall(
  'governance',
  'set-grant',
  z.strictObject({ slug: Slug, person_id: Id, access: Access }),
  Grant,
);
export const removeGrant = callerCall(
  'governance',
  'remove-grant',
  z.strictObject({ slug: Slug, person_id: Id }),
  Nothing,
);

export const listKeys = callerCall('governance', 'list-keys', z.strictObject(paging), pageOf(Key));
export const issueKey = callerCall(
  'governance',
  'issue-key',
  z.strictObject({
    name: label(200),
    scopes: z.array(Slug).min(1).max(200).optional(),
    max_sensitivity: Sensitivity.optional(),
    expires_at: TimeInput.optional(),
    trusted: z.boolean().optional(),
    person_id: Id.optional(),
  }),
  Key.extend({ secret: z.string().nullable().describe('Shown once: null when the request is a replay.') }),
);
export const revokeKey = callerCall('governance', 'revoke-key', ById, Nothing);
