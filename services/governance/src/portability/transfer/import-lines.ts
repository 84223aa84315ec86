import { Injectable } from '@nestjs/common';
import { v5 as derivedUuid } from 'uuid';
import { Flag, ImportReport, isProblem, metadataToCheck, parseInput } from '#contracts';
import { KeyedHasher } from '#platform';
import { highest, requireOwner, type Caller } from '#policy';
import { MemoryEntity } from '../../entities/index.js';
import { byIdOrWording, isOpen } from '../../memories/record/find-memories.js';
import { HotTier } from '../../memories/record/hot-tier.js';
import { aboutMemory, type MemoryState, type Revision } from '../../memories/record/revisions.js';
import { saveRevisions } from '../../memories/record/save-revisions.js';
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
import { ExportedVersion, ExportLine, HistoryLine } from './export-format.js';
import { importHistory } from './import-history.js';
import { scopeForImport } from './import-scopes.js';
import { revisionsOf, type CheckedVersion } from './import-versions.js';
import { parseJsonLine } from './json-line.js';

type Line = ExportLine | HistoryLine;

interface CheckedLine {
  /** Ids are unique across workspaces, so an imported memory gets a new one that follows from the old. */
  id: string;
  line: Line;
  versions: CheckedVersion[];
}

const versionsOn = (line: Line) => ('history_of' in line ? line.history : [...line.history, line]);

function parseLine(text: string): Line {
  const json = parseJsonLine(text);
  return Object.hasOwn(Object(json) as object, 'history_of')
    ? parseInput(HistoryLine, json)
    : parseInput(ExportLine, json);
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

const textsOf = ({ content, tags, metadata, summary = '' }: ExportedVersion) => ({
  content: { text: content, kind: 'note' as const },
  tags: { text: tags.join('\n'), kind: 'fragment' as const },
  metadata: metadataToCheck(metadata),
  summary: { text: summary === openingOf(content) ? '' : summary, kind: 'fragment' as const },
});

const claimOf = (memory: Omit<MemoryState, 'scope'>) =>
  isOpen(memory) && `${memory.scope_id} ${memory.subject_key} ${memory.content_hash}`;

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
    const count = (outcome: string) => accepted(results).filter(({ was }) => was === outcome).length;
    return { imported: count('imported'), skipped: count('skipped'), failed: errors.length, errors };
  }

  private async check(caller: Caller, lines: Attempt<Line>[]): Promise<Attempt<CheckedLine>[]> {
    const all = accepted(lines).flatMap(versionsOn);
    const results = zip(all, await this.checker.check(caller, all, textsOf));
    return mapAccepted(lines, (line) => {
      const versions = versionsOn(line).map((version) => {
        const { marks } = only([required(results.get(version))]);
        const content_hash = this.drafts.contentHash(caller.workspace.id, version.content);
        return { ...withMarks(version, combine(Object.values(marks))), content_hash };
      });
      const name =
        'history_of' in line
          ? line.history_of
          : (line.id ?? JSON.stringify([line.scope, line.subject, versions.at(-1)?.content_hash]));
      return { id: derivedUuid(name, caller.workspace.id), line, versions };
    });
  }

  private async store(tx: WorkspaceTransaction, caller: Caller, lines: Attempt<CheckedLine>[]) {
    const ids = accepted(lines).flatMap(({ id, line, versions }) => [
      id,
      ('history_of' in line ? line.history_of : line.id) ?? id,
      ...versions.flatMap(({ superseded_by }) => superseded_by ?? []),
    ]);
    const hashes = accepted(lines).flatMap(({ versions }) => versions.at(-1)?.content_hash ?? []);
    const present: Omit<MemoryState, 'scope'>[] = await tx.manager.findBy(
      MemoryEntity,
      byIdOrWording(tx.workspace.id, ids, hashes),
    );
    const scopes = new Map<string, { id: string; slug: string }>();
    const revisions: Revision[] = [];
    const hot: MemoryState[] = [];

    const results = await mapAcceptedInTurn(lines, async (checked) => {
      const { id, line } = checked;
      if ('history_of' in line) {
        // Its memory may be among those that this batch has yet to save.
        await saveRevisions(tx, revisions.splice(0));
        await importHistory(tx, caller, { ...checked, line }, present);
        return { was: 'history' };
      }
      if (present.some((memory) => memory.id === id || memory.id === line.id)) return { was: 'skipped' };
      const subject_key = this.hasher.subjectKey(tx.workspace.id, line.subject);
      const { content_hash } = required(checked.versions.at(-1));
      tx.requireNotOvertaken({ person_id: caller.person.id, key_id: null, subject_key, content_hash });
      const scopeKey = JSON.stringify([line.scope, line.scope_kind, line.scope_person_email]);
      const scope = scopes.get(scopeKey) ?? (await scopeForImport(tx, caller, line));
      scopes.set(scopeKey, scope);

      const place = {
        ...{ id, workspace_id: tx.workspace.id, scope_id: scope.id, scope: scope.slug },
        ...{ subject: line.subject ?? null, subject_key, created_at: new Date(line.created_at ?? tx.at) },
      };
      const history = revisionsOf(caller, checked, place, present);
      const memory = required(history.at(-1)).after;
      // Two exported memories may rightly share a text, and each has a history to keep.
      if (!line.id && isOpen(memory) && present.some((other) => claimOf(other) === claimOf(memory)))
        return { was: 'skipped' };
      if (memory.is_current) await this.hotTier.admitOrDemote(tx, memory, hot);
      present.push(memory);
      revisions.push(...history);
      tx.emit('memory.imported', id, aboutMemory(memory));
      logFlags(tx, memory);
      return { was: 'imported' };
    });
    await saveRevisions(tx, revisions);
    return results;
  }
}
