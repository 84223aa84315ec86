import { z } from 'zod';
import { Email, Me, Password, Person, Role, SignedIn } from './access.js';
import { openCall } from './call.js';
import { ById, Id, label, Nothing, pageOf, paging, Slug } from './fields.js';
import { defineOperation } from './operation.js';

export const signIn = defineOperation({
  service: 'governance',
  name: 'sign-in',
  auth: 'none',
  route: 'POST /auth/sign-in',
  tag: 'People',
  summary: 'Sign in with a password',
  input: z.strictObject({ email: Email, password: z.string().max(1024), workspace: Slug.optional() }),
  example: { email: 'sam@example.com', password: 'correct horse battery' },
  output: SignedIn,
});
/** For the gateway alone, once the company's provider has verified the address. No route relays it. */
export const signInVerified = openCall(
  'governance',
  'sign-in-verified',
  z.strictObject({ email: Email, workspace: Slug.optional() }),
  SignedIn,
);

export const signOut = defineOperation({
  service: 'governance',
  name: 'sign-out',
  route: 'POST /auth/sign-out',
  tag: 'People',
  summary: 'Sign out',
  description: 'Ends the sign-in token that is sent.',
  input: Nothing,
  output: Nothing,
});

export const createWorkspace = defineOperation({
  service: 'governance',
  name: 'create-workspace',
  auth: 'operator',
  route: 'POST /workspaces',
  tag: 'Operator',
  summary: 'Create a workspace',
  input: z.strictObject({
    slug: Slug,
    owner: z.strictObject({ email: Email, name: label(200), password: Password.optional() }),
  }),
  example: {
    slug: 'acme',
    owner: { email: 'sam@example.com', name: 'Sam', password: 'correct horse battery' },
  },
  output: z.object({ id: Id, slug: Slug, owner: Person }),
  statuses: { 201: 'The workspace and its owner.' },
});

export const getMe = defineOperation({
  service: 'governance',
  name: 'get-me',
  route: 'GET /me',
  tag: 'People',
  summary: 'Describe the caller, its scopes and its access',
  input: Nothing,
  output: Me,
});

export const updateMe = defineOperation({
  service: 'governance',
  name: 'update-me',
  route: 'PATCH /me',
  tag: 'People',
  summary: 'Switch the active client',
  description:
    'Recalls and notes that name no scope use the active client. Each credential has its own; null clears it.',
  input: z.strictObject({ active_client: Slug.nullable().optional() }),
  example: { active_client: 'northwind' },
  output: Me,
});

const personFields = { email: Email, name: label(200), role: Role, password: Password.optional() };

export const listPeople = defineOperation({
  service: 'governance',
  name: 'list-people',
  route: 'GET /people',
  tag: 'People',
  summary: 'List people',
  input: z.strictObject({
    removed: z
      .boolean()
      .optional()
      .describe('For the owner: those who were removed, whom the audit log still names by id.'),
    ...paging,
  }),
  output: pageOf(Person),
});

export const addPerson = defineOperation({
  service: 'governance',
  name: 'add-person',
  route: 'POST /people',
  tag: 'People',
  summary: 'Add a person',
  description: 'For the owner. The person gets a personal scope.',
  input: z.strictObject(personFields),
  example: { email: 'dana@example.com', name: 'Dana', role: 'editor', password: 'correct horse battery' },
  output: Person,
  statuses: { 201: 'The person.' },
});

export const updatePerson = defineOperation({
  service: 'governance',
  name: 'update-person',
  route: 'PATCH /people/{id}',
  tag: 'People',
  summary: 'Change a person',
  input: z
    .strictObject(personFields)
    .partial()
    .extend({
      id: Id,
      current_password: z
        .string()
        .max(1024)
        .optional()
        .describe("The caller's own. If it is sent and wrong, nothing changes."),
    }),
  example: { role: 'viewer' },
  output: Person,
});

export const removePerson = defineOperation({
  service: 'governance',
  name: 'remove-person',
  route: 'DELETE /people/{id}',
  tag: 'People',
  summary: 'Remove a person',
  description: 'Their sign-ins and keys are refused from the next request on.',
  input: ById,
  output: Nothing,
  statuses: { 204: 'Removed.' },
});
