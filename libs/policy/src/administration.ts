import { VouchError } from '#contracts';
import type { Caller } from './caller.js';

/** A key has no administrative rights, even when its person is the owner. */
export const isOwner = (caller: Caller): boolean => caller.key === null && caller.person.role === 'owner';

/** `action` completes "Only the owner may ...". */
export function requireOwner(caller: Caller, action: string): void {
  if (!isOwner(caller)) throw new VouchError('forbidden', `Only the owner, signed in, may ${action}.`);
}

export function requirePerson(caller: Caller, action: string): void {
  if (caller.key) throw new VouchError('forbidden', `A key may not ${action}. Sign in as a person.`);
}

export function requireMayIssue(
  caller: Caller,
  key: { trusted: boolean; mayEraseSubjects?: boolean; personId: string },
): void {
  requirePerson(caller, 'issue keys');
  if (key.trusted) requireOwner(caller, 'issue a trusted key');
  if (key.mayEraseSubjects) requireOwner(caller, 'let a key erase subjects');
  if (key.personId !== caller.person.id) requireOwner(caller, 'issue a key for another person');
}

/** The person whose keys the caller may list and revoke, or null for everyone's. */
export function keysManagedBy(caller: Caller): string | null {
  requirePerson(caller, 'manage keys');
  return isOwner(caller) ? null : caller.person.id;
}

export function requireMayUpdatePerson(caller: Caller, personId: string, fields: string[]): void {
  requirePerson(caller, 'change people');
  const ownProfile =
    personId === caller.person.id && fields.every((field) => ['name', 'password'].includes(field));
  if (!ownProfile) requireOwner(caller, 'change a role, an email address or another person');
}
