import { Any } from 'typeorm';
import { Outbox } from '#bus';
import { pick } from '#contracts';
import { Database } from '#platform';
import { actorOf, requireOwner } from '#policy';
import { MemoryEntity, ScopeEntity } from '../../entities/index.js';
import { historiesOf } from '../../memories/record/index.js';
import { pageBy, required, select, type RequestTo } from '../../shared/index.js';
import { EXPORT_FORMAT, ExportedVersion } from './export-format.js';

const PAGE = 200;
const EXPORTED_FIELDS = ExportedVersion.keyof().options;
/** Far below what import takes on a line. */
const HISTORY_CHARACTERS_PER_LINE = 250_000;

/** Runs of versions that each fit on a line, the oldest first. */
function inRuns<Version>(history: Version[]): Version[][] {
  const runs: Version[][] = [];
  let characters = Infinity;
  for (const version of history) {
    const { length } = JSON.stringify(version);
    if (characters + length > HISTORY_CHARACTERS_PER_LINE) {
      runs.push([]);
      characters = 0;
    }
    runs.at(-1)?.push(version);
    characters += length;
  }
  return runs;
}

export async function exportPage(database: Database, outbox: Outbox, request: RequestTo<'exportPage'>) {
  const { caller, input } = request;
  requireOwner(caller, 'export');
  const { workspace } = caller;
  if (!input.cursor) {
    const event = {
      workspace,
      actor: actorOf(caller),
      targetId: workspace.id,
      data: input.subject ? { one_subject: true } : {},
    };
    await outbox.record([{ ...event, name: 'workspace.exported' }]);
  }
  const memories = select(database, MemoryEntity, { workspace_id: workspace.id, subject: input.subject });
  const { items, next_cursor } = await pageBy('seq', 'ASC', { ...input, limit: PAGE }, memories);
  const histories = await historiesOf(database, items);
  const scopes = await database.manager.findBy(ScopeEntity, {
    id: Any(items.map(({ scope_id }) => scope_id)),
  });

  const lines = items.flatMap((memory) => {
    const scope = required(scopes.find(({ id }) => id === memory.scope_id));
    const history = required(histories.get(memory.id))
      .filter(({ version }) => version <= memory.version)
      .map((version) => pick(version, EXPORTED_FIELDS));
    const latest = history.pop();
    // Erased between the two reads.
    if (!latest) return [];
    const runs = inRuns(history);
    const recent = runs.pop() ?? [];
    const first_version = (recent[0] ?? latest).version;
    const line = {
      format: EXPORT_FORMAT,
      ...(first_version !== 1 && { first_version }),
      ...latest,
      ...pick(memory, ['id', 'tier', 'subject', 'created_at']),
      scope: scope.slug,
      scope_name: scope.name,
      scope_kind: scope.kind,
      scope_person_email: scope.person_email,
      history: recent,
    };
    const older = runs.map((run) => ({
      format: EXPORT_FORMAT,
      history_of: memory.id,
      first_version: run[0]?.version,
      history: run,
    }));
    return [line, ...older].map((one) => JSON.stringify(one));
  });
  return { items: lines, next_cursor };
}
