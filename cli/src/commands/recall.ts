import type { Brief, Input, MemoryType } from '#client';
import { connect } from '../client/credentials.js';
import { count, describeMemory, print, type Printing } from '../client/output.js';
import { notice } from '../terminal.js';

type About = Printing & { subject?: string };
type Where = About & { scope?: string[]; asOf?: string };
type SearchOptions = Where &
  Pick<Input<'search'>, 'since' | 'until' | 'limit' | 'cursor'> & { type?: MemoryType[]; tag?: string[] };

function noteCaveats(answer: { withheld: number; outranked?: number; degraded?: boolean }): void {
  const { outranked = 0, degraded } = answer;
  const withheld = answer.withheld - outranked;
  if (outranked > 0)
    notice(`Left out until a conflict is settled: ${count(outranked, 'memory', 'memories')}.`);
  if (withheld > 0)
    notice(`Withheld for trying to instruct an agent: ${count(withheld, 'memory', 'memories')}.`);
  if (degraded) notice('A model or the index is not ready, so this answer may be poorer.');
}

export async function search({ json, scope, type, tag, asOf, ...fields }: SearchOptions, words: string[]) {
  const query = words.join(' ') || undefined;
  const page = await connect().search({
    query,
    scopes: scope,
    types: type,
    tags: tag,
    as_of: asOf,
    ...fields,
  });
  print({ json }, page, page.items.map(({ memory }) => describeMemory(memory)).join('\n\n'));
  if (json) return;
  if (page.items.length === 0) notice(`Nothing found.${scope ? '' : " For a client's scope, add --scope."}`);
  if (page.next_cursor) notice('There are more. Raise --limit to see them.');
  noteCaveats(page);
}

export async function context(
  { json, scope, subject, maxTokens, asOf }: Where & { maxTokens?: number },
  words: string[],
) {
  const query = words.join(' ') || undefined;
  const answer = await connect().getContext({
    query,
    scopes: scope,
    subject,
    max_tokens: maxTokens,
    as_of: asOf,
  });
  print({ json }, answer, answer.text);
  if (json) return;
  if (answer.items.length === 0) notice('No memory applies.');
  noteCaveats(answer);
}

function printBrief(options: Printing, answer: Brief): void {
  print(options, answer, answer.markdown.trimEnd());
  if (!options.json) noteCaveats(answer);
}

export const brief = async (options: About, slug: string) =>
  printBrief(options, await connect().getBrief({ slug, subject: options.subject }));

export const handoff = async (options: About, slug: string) =>
  printBrief(options, await connect().getHandoff({ slug, subject: options.subject }));
