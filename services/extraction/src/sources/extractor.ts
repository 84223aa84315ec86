import { Injectable } from '@nestjs/common';
import { isOutage, Settings } from '#platform';
import type { Extraction, SourceText } from '../candidates/candidate.js';
import { extractLocally } from './extract-locally.js';
import { LlmExtractor } from '../candidates/extract-with-llm.js';
import { Llm } from '../llm/llm.js';
import { Models } from '../models.js';
import { Outages } from '../outages.js';
import { extractionSettings } from '../settings.js';

/** Reads a source with the LLM if there is one and the workspace has tokens left, and otherwise locally. */
@Injectable()
export class Extractor {
  private readonly withLlm: LlmExtractor;

  constructor(
    private readonly llm: Llm,
    private readonly models: Models,
    private readonly outages: Outages,
    settings: Settings,
  ) {
    const { VOUCH_LLM_WINDOW, VOUCH_LLM_TIMEOUT_SECONDS } = settings.read(extractionSettings);
    this.withLlm = new LlmExtractor(llm, VOUCH_LLM_WINDOW, VOUCH_LLM_TIMEOUT_SECONDS * 1000);
  }

  async extract(source: SourceText): Promise<Extraction> {
    if (!(await this.llm.serves(source.workspace_id))) return extractLocally(source, this.models);
    try {
      const extraction = await this.withLlm.extract(source);
      this.outages.ended('llm');
      return extraction;
    } catch (error) {
      if (isOutage(error)) this.outages.began('llm');
      else this.outages.ended('llm');
      throw error;
    }
  }
}
