import { IsNull } from 'typeorm';
import { notFound, VouchError } from '#contracts';
import { PERSONAL_ALIAS, sourceDestination, type Caller } from '#policy';
import { PersonEntity, ScopeEntity } from '../access/entities.js';
import { addScope } from '../access/scopes.js';
import type { Change } from '../ledger.js';
import type { ExportLine } from './export-format.js';

/**
 * The scope for an imported line. A personal scope follows its person's email address. A scope that the workspace
 * lacks is created, with no grants, so only the owner reads it.
 */
export async function scopeForImport(
  change: Change,
  caller: Caller,
  line: ExportLine,
): Promise<{ id: string; slug: string }> {
  const { scope: slug, scope_kind: kind, scope_person_email: email } = line;
  if (!slug || slug === PERSONAL_ALIAS) return sourceDestination(caller);
  const { manager } = change.tx;
  const workspace_id = change.workspace.id;
  const person =
    email && (await manager.findOneBy(PersonEntity, { workspace_id, email, removed_at: IsNull() }));
  const existing = await manager.findOneBy(
    ScopeEntity,
    person ? { person_id: person.id } : { workspace_id, slug },
  );
  if (existing && kind && existing.kind !== kind) {
    throw new VouchError(
      'conflict',
      `scope: "${slug}" is a ${existing.kind} scope here and a ${kind} scope in the file.`,
    );
  }
  if (existing) return existing;
  if (!kind) throw notFound(`scope "${slug}"`);
  return { slug, ...(await addScope(change, { slug, name: line.scope_name ?? slug, kind })) };
}
