import type { Key, Sensitivity, TrustedFor } from '#client';
import { connect } from '../client/credentials.js';
import { print, table, type Printing } from '../client/output.js';
import { notice } from '../terminal.js';

interface IssueOptions extends Printing {
  scope?: string[];
  maxSensitivity?: Sensitivity;
  expires?: string;
  trusted?: boolean;
  trustedFor?: TrustedFor;
  mayEraseSubjects?: boolean;
  person?: string;
}

function stateOf({ revoked_at, expires_at }: Key): string {
  if (revoked_at) return 'revoked';
  if (!expires_at) return 'active';
  return new Date(expires_at) < new Date() ? 'expired' : `until ${expires_at.slice(0, 10)}`;
}

const powersOf = ({ label, may_erase_subjects }: Key): string =>
  may_erase_subjects ? `${label} and erases end users` : label;

export async function list(options: Printing): Promise<void> {
  const items: Key[] = [];
  for await (const key of connect().listKeys({ limit: 200 })) items.push(key);
  const rows = items.map((key) => [
    key.id,
    key.name,
    key.person.name,
    powersOf(key),
    key.scopes?.join(', ') ?? 'all',
    stateOf(key),
    key.last_used_at?.slice(0, 10) ?? '-',
  ]);
  const text = table([['ID', 'NAME', 'FOR', 'TRUST', 'SCOPES', 'STATE', 'LAST USED'], ...rows]);
  print(
    options,
    { items },
    items.length > 0 ? text : 'No keys yet. Make one with "vouch keys issue <name>".',
  );
}

export async function issue(options: IssueOptions, name: string): Promise<void> {
  const key = await connect().issueKey({
    name,
    scopes: options.scope,
    max_sensitivity: options.maxSensitivity,
    expires_at: options.expires,
    trusted: options.trusted,
    trusted_for: options.trustedFor,
    may_erase_subjects: options.mayEraseSubjects,
    person_id: options.person,
  });
  if (!key.secret)
    throw new Error(`The secret was lost on the way. Run "vouch keys revoke ${key.id}" and issue another.`);
  if (!options.json) notice(`Issued ${key.id}, which ${powersOf(key)}. Its secret is shown only this once:`);
  print(options, key, key.secret);
}

export async function revoke(options: Printing, id: string): Promise<void> {
  print(options, await connect().revokeKey({ id }), 'Revoked.');
}
