import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { checkTexts, type ChunkRow, type Evidence, type Flag } from '#contracts';
import { Database, sql } from '#platform';
import type { Submission } from '../../memories/write/index.js';
import type { FiledSource } from './read-extraction.js';

const LONGEST_QUOTE = 500;
const SENTENCE_BREAK = /(?<=[.!?])\s+|\n/;

/** Shows reviewers why all that came from a source is internal, by quoting the words that marked it. */
@Injectable()
export class SourceMarking {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
  ) {}

  async quoteIn(source: FiledSource, submissions: Submission[]): Promise<Submission[]> {
    const marking = source.confidential && submissions.length > 0 && (await this.find(source.id));
    if (!marking) return submissions;
    return submissions.map((submission) => {
      const { evidence = [] } = submission;
      const isQuoted = evidence.some(({ quote }) => quote.includes(marking.quote));
      return isQuoted ? submission : { ...submission, evidence: [...evidence, marking] };
    });
  }

  /** Nothing when the mark came from a title, a page header or an earlier sending. */
  private async find(sourceId: string): Promise<Evidence | undefined> {
    const chunks = await this.database.rows<Pick<ChunkRow, 'text' | 'speaker' | 'turn'>>(sql`
      select text, speaker, turn from ingest.published_chunks where source_id = ${sourceId} order by position`);
    const chunk = await this.narrow(chunks);
    if (!chunk) return undefined;
    const sentences = chunk.text
      .split(SENTENCE_BREAK)
      .map((text) => ({ text: text.trim() }))
      .filter(({ text }) => text && text.length <= LONGEST_QUOTE);
    // A sentence with a secret or a planted order in it must not be copied to every proposal.
    const sentence = await this.first(sentences, (flags) => flags.join() === 'confidential');
    return (
      sentence && { quote: sentence.text, turn: chunk.turn, ...(chunk.speaker && { speaker: chunk.speaker }) }
    );
  }

  /** By halves, since a chunk alone is judged less strictly than the whole was, and may be a false alarm. */
  private async narrow<Chunk extends { text: string }>(chunks: Chunk[]): Promise<Chunk | undefined> {
    if (chunks.length <= 1) return chunks[0];
    const middle = Math.ceil(chunks.length / 2);
    const halves = [chunks.slice(0, middle), chunks.slice(middle)].map((half) => ({
      half,
      text: half.map(({ text }) => text).join('\n'),
    }));
    const marked = await this.first(halves, (flags) => flags.includes('confidential'));
    return marked && this.narrow(marked.half);
  }

  private async first<Item extends { text: string }>(items: Item[], test: (flags: Flag[]) => boolean) {
    const texts = items.map(({ text }) => ({ text, kind: 'fragment' as const }));
    const { verdicts } = await this.calls.ask(checkTexts, { texts });
    return items[verdicts.findIndex(({ flags }) => test(flags))];
  }
}
