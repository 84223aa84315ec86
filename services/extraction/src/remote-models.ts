import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import {
  compareNotes,
  decodeVector,
  embedTexts,
  markPassages,
  type Passage,
  type Priority,
  type SentenceMarks,
  VouchError,
} from '#contracts';
import type { Models, PairOdds } from './models.js';
import { Outages } from './outages.js';

/** The models as the embedding service runs them. */
@Injectable()
export class RemoteModels implements Models {
  constructor(
    private readonly calls: Calls,
    private readonly outages: Outages,
  ) {}

  async embed(texts: string[], priority: Priority): Promise<Float32Array[]> {
    const asking = this.calls.ask(embedTexts, { texts, priority, role: 'passage', model: 'reading' });
    return (await this.watch('reading model', asking)).vectors.map(decodeVector);
  }

  async mark(passages: Passage[]): Promise<SentenceMarks[][]> {
    return (await this.watch('reading model', this.calls.ask(markPassages, { passages }))).marks;
  }

  async compare(pairs: { earlier: string; later: string }[], priority: Priority): Promise<PairOdds[]> {
    return (await this.watch('judging model', this.calls.ask(compareNotes, { pairs, priority })))
      .probabilities;
  }

  private async watch<Answer>(
    model: 'reading model' | 'judging model',
    asking: Promise<Answer>,
  ): Promise<Answer> {
    try {
      const answer = await asking;
      this.outages.ended(model);
      return answer;
    } catch (error) {
      // With a cause, the service itself did not answer, and work is still pending rather than blocked.
      if (error instanceof VouchError && error.code === 'unavailable' && !error.cause)
        this.outages.began(model);
      throw error;
    }
  }
}
