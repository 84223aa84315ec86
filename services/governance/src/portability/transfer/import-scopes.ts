import { notFound, VouchError } from '#contracts';
import { PERSONAL_ALIAS, sourceDestination, type Caller } from '#policy';
import { PersonEntity, ScopeEntity } from '../../entities/index.js';
import { memberOf } from '../../identity/people/people.js';
import { insertScope } from '../../identity/scopes/create-scope.js';
import { WorkspaceTransaction } from '../../shared/index.js';
import { ExportLine } from './export-format.js';

/**
 * The scope for an imported line. A personal scope follows its person's email address. A scope that the workspace
 * lacks is created, with no grants, so only the owner reads it.
 */
export async function scopeForImport(tx: WorkspaceTransaction, caller: Caller, line: ExportLine) {
  const { scope: slug, scope_kind: kind, scope_person_email: email } = line;
  if (!slug || slug === PERSONAL_ALIAS) return sourceDestination(caller);
  const workspace_id = tx.workspace.id;
  const person = email && (await tx.manager.findOneBy(PersonEntity, { ...memberOf(workspace_id), email }));
  const which = person ? { person_id: person.id } : { workspace_id, slug };
  const existing = await tx.manager.findOneBy(ScopeEntity, which);
  if (existing && kind && existing.kind !== kind) {
    const detail = `scope: "${slug}" is a ${existing.kind} scope here and a ${kind} scope in the file.`;
    throw new VouchError('conflict', detail);
  }
  if (existing) return existing;
  if (!kind) throw notFound(`scope "${slug}"`);
  return { slug, ...(await insertScope(tx, { slug, name: line.scope_name ?? slug, kind })) };
}
