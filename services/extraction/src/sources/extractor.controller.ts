import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { type CallOutput, checkLlm, describeExtractor, VouchError } from '#contracts';
import { Settings } from '#platform';
import type { SourceText } from '../candidates/candidate.js';
import { LlmExtractor } from '../candidates/extract-with-llm.js';
import { LlmFailure } from '../llm/failure.js';
import { Llm } from '../llm/llm.js';
import { extractionSettings } from '../settings.js';

const SAMPLE =
  'We decided to move the spring fair to Ghent. From now on, send me the weekly report as a PDF.';

const sampleFor = (workspace_id: string): SourceText => ({
  id: randomUUID(),
  workspace_id,
  kind: 'session',
  subject: null,
  person_name: 'Mira',
  title: null,
  occurred_at: new Date(),
  chunks: [{ turn: 0, speaker: 'Mira', role: 'user', text: SAMPLE, at: null, is_new: true }],
});

/** Leaves time to answer before the call's own deadline. */
const LONGEST_TRIAL_MS = checkLlm.deadlineMs - 10_000;

/** Says which extractor is reading, and whether the LLM works. */
@Controller()
export class ExtractorController {
  private readonly trial: LlmExtractor;

  constructor(
    private readonly llm: Llm,
    settings: Settings,
  ) {
    const { VOUCH_LLM_WINDOW, VOUCH_LLM_TIMEOUT_SECONDS } = settings.read(extractionSettings);
    this.trial = new LlmExtractor(
      llm,
      VOUCH_LLM_WINDOW,
      Math.min(VOUCH_LLM_TIMEOUT_SECONDS * 1000, LONGEST_TRIAL_MS),
    );
  }

  @Answers(describeExtractor)
  async describe({ input }: Asked<typeof describeExtractor>): Promise<CallOutput<typeof describeExtractor>> {
    return { extractor: (await this.llm.serves(input.workspace_id)) ? 'llm' : 'local', llm: this.llm.state };
  }

  @Answers(checkLlm)
  async check({ caller: { workspace } }: Asked<typeof checkLlm>): Promise<CallOutput<typeof checkLlm>> {
    const model = this.llm.state?.model;
    if (!model) return { ok: false, detail: 'No LLM is configured; set VOUCH_LLM_MODEL.' };
    if (!(await this.llm.serves(workspace.id)))
      return { ok: false, detail: "The workspace has spent the day's tokens; see VOUCH_LLM_DAILY_TOKENS." };
    try {
      const started = performance.now();
      const { candidates } = await this.trial.extract(sampleFor(workspace.id));
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      return candidates.length > 0
        ? { ok: true, detail: `The LLM ${model} read a small source in ${seconds} s.` }
        : {
            ok: false,
            detail: `The LLM ${model} answered, but quoted nothing of a plain decision; try a larger model.`,
          };
    } catch (error) {
      if (error instanceof LlmFailure || error instanceof VouchError)
        return { ok: false, detail: error.message };
      throw error;
    }
  }
}
