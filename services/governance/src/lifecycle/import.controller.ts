import { Controller } from '@nestjs/common';
import { v5 as derivedUuid } from 'uuid';
import { Answers, type Asked } from '#bus';
import { Flag, importLines, isProblem, parseInput, VouchError, type ImportReport } from '#contracts';
import { KeyedHasher, sql } from '#platform';
import { highest, requireOwner, type Caller } from '#policy';
import { accepted, at, attempt, oneByOne, together, type Attempt } from '../batch.js';
import { Drafting } from '../capture/drafting.js';
import { combine, logFlags, Screening, type Marks } from '../capture/screening.js';
import { openingOf } from '../capture/summary.js';
import { Ledger, type Change } from '../ledger.js';
import { HotTier } from '../memories/hot-tier.js';
import {
  aboutMemory,
  named,
  NO_ORIGIN,
  originOf,
  saveRevisions,
  type MemoryState,
  type Revision,
} from '../memories/revisions.js';
import { ExportLine, type ExportedVersion } from './export-format.js';
import { scopeForImport } from './import-scopes.js';

interface Screened {
  line: ExportLine;
  contentHash: string;
  versions: (ExportedVersion & Marks)[];
}

function parseLine(text: string): ExportLine {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new VouchError('invalid_request', 'The line is not JSON. Each line must be one whole JSON object.');
  }
  return parseInput(ExportLine, json);
}

/** A flag that the file already carries was weighed where it came from, so only a new one raises the sensitivity. */
function remark(version: ExportedVersion, found: Marks): ExportedVersion & Marks {
  const { sensitivity = found.sensitivity } = version;
  const flags = found.flags.filter((flag) => flag !== 'injection' || !version.injection_cleared);
  const isNews = flags.some((flag) => flag !== 'injection' && !version.flags.includes(flag));
  return {
    ...version,
    flags: Flag.options.filter((flag) => version.flags.includes(flag) || flags.includes(flag)),
    sensitivity: isNews ? highest([sensitivity, found.sensitivity]) : sensitivity,
  };
}

@Controller()
export class ImportController {
  constructor(
    private readonly drafting: Drafting,
    private readonly hotTier: HotTier,
    private readonly hasher: KeyedHasher,
    private readonly ledger: Ledger,
    private readonly screening: Screening,
  ) {}

  /** It needs no `Idempotency-Key`: a line that is sent again is skipped. */
  @Answers(importLines)
  async import({ caller, input }: Asked<typeof importLines>): Promise<ImportReport> {
    requireOwner(caller, 'import');
    const parsed = input.lines.map(({ text }) => attempt(() => parseLine(text)));
    const screened = await together(parsed, (lines) => this.screen(caller, lines));
    const results = await this.ledger.write({ caller, idempotency: undefined }, (change) =>
      this.store(change, caller, screened),
    );
    const errors = results.flatMap((result, index) =>
      isProblem(result)
        ? [{ line: at(input.lines, index).number, code: result.code, detail: result.detail }]
        : [],
    );
    const imported = accepted(results).filter(({ isNew }) => isNew).length;
    return { imported, skipped: results.length - errors.length - imported, failed: errors.length, errors };
  }

  private async screen(caller: Caller, lines: ExportLine[]): Promise<Attempt<Screened>[]> {
    const versionsOf = ({ history, ...latest }: ExportLine): ExportedVersion[] => [...history, latest];
    const marks = await this.screening.check(
      caller,
      lines.flatMap(versionsOf).map(({ content, tags, summary = '' }) => ({
        content: { text: content, kind: 'note' as const },
        tags: { text: tags.join('\n'), kind: 'fragment' as const },
        summary: { text: summary === openingOf(content) ? '' : summary, kind: 'fragment' as const },
      })),
    );
    return lines.map((line) => {
      const own = marks.splice(0, line.history.length + 1);
      const refusal = own.find(isProblem);
      if (refusal) return refusal;
      const found = accepted(own).map((byField) => combine(Object.values(byField)));
      const versions = versionsOf(line).map((version, index) => remark(version, at(found, index)));
      return { line, versions, contentHash: this.drafting.contentHash(caller.workspace.id, line.content) };
    });
  }

  private async store(
    change: Change,
    caller: Caller,
    lines: Attempt<Screened>[],
  ): Promise<Attempt<{ isNew: boolean }>[]> {
    const workspace_id = change.workspace.id;
    // Ids are unique across workspaces, so an imported memory gets a new one that follows from the old.
    const idOf = ({ line, contentHash }: Screened) =>
      derivedUuid(line.id ?? JSON.stringify([line.scope, line.subject, contentHash]), workspace_id);
    const valid = accepted(lines);
    const present = await change.tx.rows<
      Pick<MemoryState, 'id' | 'scope_id' | 'subject_key' | 'content_hash' | 'is_current' | 'completed_at'>
    >(sql`
      select id, scope_id, subject_key, content_hash, is_current, completed_at from governance.memories
      where workspace_id = ${workspace_id} and (id = any(${valid.flatMap((one) => [idOf(one), one.line.id ?? idOf(one)])}::uuid[])
        or content_hash = any(${valid.map(({ contentHash }) => contentHash)}))`);
    const scopes = new Map<string, { id: string; slug: string }>();
    const revisions: Revision[] = [];
    const hot: MemoryState[] = [];

    const results = await oneByOne(lines, async (screened) => {
      const { line } = screened;
      const id = idOf(screened);
      if (present.some((memory) => memory.id === id || memory.id === line.id)) return { isNew: false };
      const scopeKey = JSON.stringify([line.scope, line.scope_kind, line.scope_person_email]);
      const scope = scopes.get(scopeKey) ?? (await scopeForImport(change, caller, line));
      scopes.set(scopeKey, scope);

      const history = this.revisionsOf(change, caller, screened, id, scope);
      const memory = at(history, history.length - 1).after;
      const claim = (one: (typeof present)[number]) =>
        one.is_current && !one.completed_at && `${one.scope_id} ${one.subject_key} ${one.content_hash}`;
      // Two exported memories may rightly share a text, and each has a history to keep.
      if (!line.id && claim(memory) && present.some((other) => claim(other) === claim(memory)))
        return { isNew: false };
      if (memory.tier === 'hot' && memory.is_current) {
        if (await this.hotTier.hasRoom(change, memory, hot)) hot.push(memory);
        else memory.tier = 'warm';
      }
      present.push(memory);
      revisions.push(...history);
      change.emit('memory.imported', id, aboutMemory(memory));
      logFlags(change, memory);
      return { isNew: true };
    });
    await saveRevisions(change, revisions);
    return results;
  }

  private revisionsOf(
    change: Change,
    caller: Caller,
    { line, versions }: Screened,
    id: string,
    scope: { id: string; slug: string },
  ): Revision[] {
    const created_at = new Date(line.created_at ?? change.at);
    return versions.map((version, index) => {
      const author = version.author ?? named(caller.person);
      const after: MemoryState = {
        ...version,
        ...{ id, author, created_at },
        workspace_id: change.workspace.id,
        scope_id: scope.id,
        scope: scope.slug,
        subject: line.subject ?? null,
        subject_key: this.hasher.subjectKey(change.workspace.id, line.subject),
        version: index + 1,
        content_hash: this.drafting.contentHash(change.workspace.id, version.content),
        summary: version.summary ?? openingOf(version.content),
        author_role: version.author_role ?? caller.person.role,
        completed_at: version.completed_at ? new Date(version.completed_at) : null,
        occurred_at: new Date(version.occurred_at ?? created_at),
        updated_at: new Date(version.updated_at ?? created_at),
      };
      return {
        after,
        kind: version.change ?? (index === 0 ? 'created' : 'edited'),
        by: version.changed_by ?? author,
        origin: index === 0 || version.change === 'merged' ? originOf(version.provenance) : NO_ORIGIN,
      };
    });
  }
}
