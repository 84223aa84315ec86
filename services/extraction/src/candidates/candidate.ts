import type { ChunkRow, ExtractedCandidateRow, SourceRow } from '#contracts';

export const MOST_CANDIDATES = 20;

export type Chunk = Omit<ChunkRow, 'source_id' | 'position'>;
export type Extracted = Omit<ExtractedCandidateRow, 'source_id' | 'position'>;

export interface SourceText extends Pick<
  SourceRow,
  'id' | 'workspace_id' | 'kind' | 'subject' | 'person_name' | 'title' | 'occurred_at'
> {
  chunks: Chunk[];
}

export interface Extraction {
  /** The most useful first. */
  candidates: Extracted[];
  /** How many more were worth keeping. */
  cut: number;
  /** How many an LLM gave that were dropped, because the source does not bear them out. */
  ungrounded?: number;
}

export const capped = (ranked: Extracted[]): Extraction => ({
  candidates: ranked.slice(0, MOST_CANDIDATES),
  cut: Math.max(0, ranked.length - MOST_CANDIDATES),
});

/** Who "I" is in a chunk. A session with a subject is an end user's, not that of the key's person. */
export function nameOfSpeaker(source: SourceText, chunk: Chunk): string | null {
  if (chunk.speaker && !/^(?:user|human|you|me)$/i.test(chunk.speaker)) return chunk.speaker;
  if (chunk.role === 'assistant') return 'the assistant';
  if (chunk.role === null && chunk.speaker === null) return null;
  return source.subject === null ? source.person_name : 'the user';
}

export function evidenceOf(chunk: Chunk, quote: string): Extracted['evidence'][number] {
  const speaker = chunk.speaker ?? chunk.role;
  return { quote, ...(speaker !== null && { speaker }), turn: chunk.turn };
}
