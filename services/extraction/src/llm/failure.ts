const REASONS = {
  refused: 'The LLM refused to read the source.',
  cut_off: "The LLM's reply was cut off; raise VOUCH_LLM_MAX_OUTPUT_TOKENS.",
  malformed: "The LLM's reply was not the JSON that was asked for.",
  too_long: "The source does not fit the LLM's context, or its limit of tokens a minute.",
  timeout: 'The LLM timed out; raise VOUCH_LLM_TIMEOUT_SECONDS, or use a faster model.',
  bad_key: 'The LLM endpoint refused the key; check VOUCH_LLM_API_KEY or OPENAI_API_KEY.',
  quota_exhausted: "The LLM account's quota is exhausted; add credit with its provider.",
  unknown_model:
    'The LLM endpoint does not know the model; check VOUCH_LLM_MODEL, and VOUCH_LLM_BASE_URL or OPENAI_BASE_URL.',
  rejected: 'The LLM endpoint rejected the request.',
};

export type FailureCode = keyof typeof REASONS;

/** The LLM gave no useful answer. The message is fixed, since an endpoint's own may quote the source. */
export class LlmFailure extends Error {
  override readonly name = 'LlmFailure';

  constructor(readonly code: FailureCode) {
    super(REASONS[code]);
  }
}

export const failedWith = <Code extends FailureCode>(
  error: unknown,
  ...codes: Code[]
): error is LlmFailure & { code: Code } =>
  error instanceof LlmFailure && codes.some((code) => code === error.code);
