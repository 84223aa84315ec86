const REASONS = {
  refused: 'The LLM refused to read the source.',
  cut_off: "The LLM's reply was cut off.",
  malformed: "The LLM's reply was not the JSON that was asked for.",
  too_long: "The source does not fit the LLM's context; lower VOUCH_LLM_WINDOW.",
  unauthorised: 'The LLM endpoint refused the key; check OPENAI_API_KEY.',
  not_found: 'The LLM endpoint does not know the model; check VOUCH_LLM_MODEL and OPENAI_BASE_URL.',
  rejected: 'The LLM endpoint rejected the request.',
};

/** The LLM answered, but not usefully. The message is fixed, since an endpoint's own may quote the source. */
export class LlmFailure extends Error {
  override readonly name = 'LlmFailure';

  constructor(readonly code: keyof typeof REASONS) {
    super(REASONS[code]);
  }
}
