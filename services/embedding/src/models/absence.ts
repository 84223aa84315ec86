import { VouchError } from '#contracts';

export const FIXES = {
  builtIn: 'Check the network, HTTPS_PROXY or HF_ENDPOINT, or copy the models into VOUCH_MODEL_DIR.',
  chosen: `Check VOUCH_EMBEDDING_MODEL, a hub name or a folder, and for a hub name the network.`,
  openai: 'Check OPENAI_BASE_URL, OPENAI_API_KEY and VOUCH_EMBEDDING_MODEL.',
};

/** One line for the operator: which model, why, and what to do. */
export function explainAbsence(model: string, error: unknown, fix: string): string {
  const told = error instanceof VouchError && error.cause ? error.cause : error;
  const cause = told instanceof Error ? told.message : String(told);
  return `The model ${model} is not available. ${cause.replace(/\s+/g, ' ').replace(/\.? ?$/, '.')} ${fix}`;
}
