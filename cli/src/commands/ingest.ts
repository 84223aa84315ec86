import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { VouchError, type Source, type Upload, type Vouch } from '#client';
import { connect } from '../client/credentials.js';
import { EXIT } from '../client/exit-codes.js';
import { misuse, problemOf } from '../client/failure.js';
import { findFiles } from '../client/files.js';
import { count, print, type Printing } from '../client/output.js';
import { notice } from '../terminal.js';

interface Options extends Printing, Pick<Upload, 'scope' | 'subject' | 'kind'> {
  dateOrder?: Upload['date_order'];
  skipReview?: boolean;
  wait: boolean;
}

interface Result {
  file: string;
  sources: Source[];
  error: string | null;
}

const LARGEST_FILE_BYTES = 20 * 1024 * 1024;
const LONGEST_POLL_MS = 2000;
const PATIENCE_MS = 30_000;

/** The next file would meet the same. */
const endsTheRun = (error: unknown) =>
  error instanceof VouchError && !['invalid_request', 'too_large', 'garbled'].includes(error.code);

async function send(
  vouch: Vouch,
  file: string,
  { scope, subject, kind, dateOrder, skipReview }: Options,
): Promise<Result> {
  try {
    if ((await stat(file)).size > LARGEST_FILE_BYTES)
      throw misuse('It is over the limit of 20 MB. Send it in parts.');
    const fields = {
      filename: basename(file),
      scope,
      subject,
      kind,
      date_order: dateOrder,
      skip_review: skipReview,
    };
    const { items } = await vouch.uploadSource({ file: new Blob([await readFile(file)]), ...fields });
    return { file, sources: items, error: null };
  } catch (error) {
    if (endsTheRun(error)) throw error;
    return { file, sources: [], error: problemOf(error).detail };
  }
}

async function awaitReading(vouch: Vouch, source: Source): Promise<Source> {
  const slow = setTimeout(
    () => notice('Still being read; "vouch doctor" shows any hold-up. After Ctrl-C, Vouch carries on.'),
    PATIENCE_MS,
  ).unref();
  for (let ms = 25; source.status === 'queued' || source.status === 'extracting'; ms *= 2) {
    await pause(Math.min(ms, LONGEST_POLL_MS));
    source = await vouch.getSource({ id: source.id });
  }
  clearTimeout(slow);
  return source;
}

const failureOf = ({ error, sources }: Result) =>
  error ?? sources.find(({ status }) => status === 'failed')?.error;

function yieldOf(sources: Source[]): string {
  const counts = (['proposed', 'held', 'stored', 'already_known', 'cut', 'ungrounded'] as const)
    .map((field) => [sources.reduce((sum, source) => sum + source[field], 0), field.replace('_', ' ')])
    .filter(([number]) => number !== 0);
  return counts.map((pair) => pair.join(' ')).join(', ') || 'nothing new';
}

export async function ingest(options: Options, paths: string[]): Promise<void> {
  const vouch = connect();
  const { files, skipped } = findFiles(paths);
  if (skipped.length > 0)
    notice(`Skipping ${count(skipped.length, 'file')} of other kinds, such as ${skipped[0]}.`);
  if (files.length === 0) throw misuse('There is no transcript or document there.');

  const results: Result[] = [];
  const progress = (index: number, file: string, news: string) =>
    notice(`[${index + 1}/${files.length}] ${file}: ${news}`);
  for (const [index, file] of files.entries()) {
    const result = await send(vouch, file, options);
    results.push(result);
    const failure = failureOf(result);
    progress(index, file, failure ? `refused. ${failure}` : 'accepted');
    for (const warning of new Set(result.sources.flatMap(({ warnings }) => warnings ?? [])))
      progress(index, file, warning);
  }
  for (const [index, result] of results.entries()) {
    if (!options.wait || result.error) continue;
    for (const [at, source] of result.sources.entries())
      result.sources[at] = await awaitReading(vouch, source);
    const failure = failureOf(result);
    progress(index, result.file, failure ? `failed. ${failure}` : yieldOf(result.sources));
  }

  const failed = results.filter(failureOf).length;
  const sources = results.flatMap((result) => result.sources);
  const summary = [
    `${count(files.length - failed, 'file')} ${options.wait ? `read: ${yieldOf(sources)}` : 'accepted'}.`,
    failed > 0 && `${failed} failed.`,
    sources.some(({ proposed }) => proposed > 0) && 'Review with "vouch inbox".',
  ];
  print(options, { items: results, skipped }, summary.filter(Boolean).join(' '));
  if (failed > 0) process.exitCode = EXIT.failed;
}
