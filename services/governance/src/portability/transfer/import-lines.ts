import { Injectable } from '@nestjs/common';
import { v5 as derivedUuid } from 'uuid';
import { BLANK_STATEMENT, Flag, ImportReport, isProblem, parseInput, withDates } from '#contracts';
import { KeyedHasher } from '#platform';
import { highest, requireOwner, type Caller } from '#policy';
import { MemoryEntity } from '../../entities/index.js';
import { byIdOrWording, isOpen } from '../../memories/record/find-memories.js';
import { HotTier } from '../../memories/record/hot-tier.js';
import {
  aboutMemory,
  named,
  NO_ORIGIN,
  originOf,
  type MemoryState,
  type Revision,
} from '../../memories/record/revisions.js';
import { saveRevisions } from '../../memories/record/save-revisions.js';
import { CURRENT } from '../../memories/record/transitions.js';
import { DraftBuilder } from '../../memories/write/draft-builder.js';
import { openingOf } from '../../memories/write/summary.js';
import { combine, logFlags, TextChecker, type Marks } from '../../memories/write/text-checker.js';
import {
  accepted,
  attempt,
  mapAccepted,
  mapAcceptedInTurn,
  only,
  required,
  zip,
  type Attempt,
} from '../../shared/batch.js';
import type { RequestTo } from '../../shared/calls.js';
import { Transactions, WorkspaceTransaction } from '../../shared/transactions.js';
import { ExportedVersion, ExportLine } from './export-format.js';
import { scopeForImport } from './import-scopes.js';
import { parseJsonLine } from './json-line.js';

interface CheckedLine {
  /** Ids are unique across workspaces, so an imported memory gets a new one that follows from the old. */
  id: string;
  line: ExportLine;
  contentHash: string;
  versions: (ExportedVersion & Marks)[];
}

function parseLine(text: string): ExportLine {
  const json = parseJsonLine(text);
  return parseInput(ExportLine, json);
}

/** A flag that the file already carries was weighed where it came from, so only a new one raises the sensitivity. */
function withMarks(version: ExportedVersion, found: Marks): ExportedVersion & Marks {
  const { sensitivity = found.sensitivity } = version;
  const flags = found.flags.filter((flag) => flag !== 'injection' || !version.injection_cleared);
  const isNews = flags.some((flag) => flag !== 'injection' && !version.flags.includes(flag));
  return {
    ...version,
    flags: Flag.options.filter((flag) => version.flags.includes(flag) || flags.includes(flag)),
    sensitivity: isNews ? highest([sensitivity, found.sensitivity]) : sensitivity,
  };
}

const textsOf = ({ content, tags, summary = '' }: ExportedVersion) => ({
  content: { text: content, kind: 'note' as const },
  tags: { text: tags.join('\n'), kind: 'fragment' as const },
  summary: { text: summary === openingOf(content) ? '' : summary, kind: 'fragment' as const },
});

const claimOf = (memory: Omit<MemoryState, 'scope'>) =>
  isOpen(memory) && `${memory.scope_id} ${memory.subject_key} ${memory.content_hash}`;

/** A current memory has no end. A successor that is not here already has, or will get, the id that import derives. */
function endingOf({ is_current, superseded_by, workspace_id }: MemoryState, present: { id: string }[]) {
  if (is_current) return CURRENT;
  if (!superseded_by || present.some(({ id }) => id === superseded_by)) return {};
  return { superseded_by: derivedUuid(superseded_by, workspace_id) };
}

@Injectable()
export class ImportLines {
  constructor(
    private readonly checker: TextChecker,
    private readonly drafts: DraftBuilder,
    private readonly hasher: KeyedHasher,
    private readonly hotTier: HotTier,
    private readonly transactions: Transactions,
  ) {}

  /** It needs no `Idempotency-Key`: a line that is sent again is skipped. */
  async run({ caller, input }: RequestTo<'importLines'>): Promise<ImportReport> {
    requireOwner(caller, 'import');
    const parsed = input.lines.map(({ text }) => attempt(() => parseLine(text)));
    const checked = await this.check(caller, parsed);
    const results = await this.transactions.write({ caller }, (tx) => this.store(tx, caller, checked));
    const errors = [...zip(input.lines, results)].flatMap(([{ number }, result]) =>
      result && isProblem(result) ? { line: number, code: result.code, detail: result.detail } : [],
    );
    const imported = accepted(results).filter(({ isNew }) => isNew).length;
    return { imported, skipped: results.length - errors.length - imported, failed: errors.length, errors };
  }

  private async check(caller: Caller, lines: Attempt<ExportLine>[]): Promise<Attempt<CheckedLine>[]> {
    const all = accepted(lines).flatMap((line) => [...line.history, line]);
    const results = zip(all, await this.checker.check(caller, all, textsOf));
    return mapAccepted(lines, (line) => {
      const versions = [...line.history, line].map((version) => {
        const { marks } = only([required(results.get(version))]);
        return withMarks(version, combine(Object.values(marks)));
      });
      const contentHash = this.drafts.contentHash(caller.workspace.id, line.content);
      const name = line.id ?? JSON.stringify([line.scope, line.subject, contentHash]);
      return { id: derivedUuid(name, caller.workspace.id), line, contentHash, versions };
    });
  }

  private async store(tx: WorkspaceTransaction, caller: Caller, lines: Attempt<CheckedLine>[]) {
    const ids = accepted(lines).flatMap(({ id, line }) => [id, line.id ?? id, line.superseded_by ?? id]);
    const hashes = accepted(lines).map(({ contentHash }) => contentHash);
    const present: Omit<MemoryState, 'scope'>[] = await tx.manager.findBy(
      MemoryEntity,
      byIdOrWording(tx.workspace.id, ids, hashes),
    );
    const scopes = new Map<string, { id: string; slug: string }>();
    const revisions: Revision[] = [];
    const hot: MemoryState[] = [];

    const results = await mapAcceptedInTurn(lines, async (checked) => {
      const { id, line } = checked;
      if (present.some((memory) => memory.id === id || memory.id === line.id)) return { isNew: false };
      const scopeKey = JSON.stringify([line.scope, line.scope_kind, line.scope_person_email]);
      const scope = scopes.get(scopeKey) ?? (await scopeForImport(tx, caller, line));
      scopes.set(scopeKey, scope);

      const history = this.revisionsOf(tx, caller, checked, scope);
      for (const { after } of history) Object.assign(after, endingOf(after, present));
      const memory = required(history.at(-1)).after;
      // Two exported memories may rightly share a text, and each has a history to keep.
      if (!line.id && isOpen(memory) && present.some((other) => claimOf(other) === claimOf(memory)))
        return { isNew: false };
      if (memory.is_current) await this.hotTier.admitOrDemote(tx, memory, hot);
      present.push(memory);
      revisions.push(...history);
      tx.emit('memory.imported', id, aboutMemory(memory));
      logFlags(tx, memory);
      return { isNew: true };
    });
    await saveRevisions(tx, revisions);
    return results;
  }

  private revisionsOf(
    tx: WorkspaceTransaction,
    caller: Caller,
    { id, line, versions }: CheckedLine,
    scope: { id: string; slug: string },
  ): Revision[] {
    const created_at = new Date(line.created_at ?? tx.at);
    const defaults = {
      ...BLANK_STATEMENT,
      completed_at: null,
      ...CURRENT,
      occurred_at: created_at,
      updated_at: created_at,
    };
    return versions.map((version, index) => {
      const author = version.author ?? named(caller.person);
      const after: MemoryState = {
        ...defaults,
        ...withDates(version),
        ...{ id, author, created_at },
        workspace_id: tx.workspace.id,
        scope_id: scope.id,
        scope: scope.slug,
        subject: line.subject ?? null,
        subject_key: this.hasher.subjectKey(tx.workspace.id, line.subject),
        version: index + 1,
        content_hash: this.drafts.contentHash(tx.workspace.id, version.content),
        summary: version.summary ?? openingOf(version.content),
        author_role: version.author_role ?? caller.person.role,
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
