import { release } from 'node:os';
import { VouchError } from '#contracts';

export const FIXES = {
  builtIn: 'Check the network, HTTPS_PROXY or HF_ENDPOINT, or copy the models into VOUCH_MODEL_DIR.',
  chosen: `Check VOUCH_EMBEDDING_MODEL, a hub name or a folder, and for a hub name the network.`,
  openai: 'Check OPENAI_BASE_URL, OPENAI_API_KEY and VOUCH_EMBEDDING_MODEL.',
};

const DARWIN_OF_MACOS_14 = 23;

const THIS_MACHINE = { platform: process.platform, arch: process.arch, release: release() };

/** The models' runtime has one build for Macs. */
function whyMacCannotRunModels({ platform, arch, release }: typeof THIS_MACHINE): string | undefined {
  if (platform !== 'darwin') return undefined;
  if (arch !== 'arm64')
    return 'On a Mac the models need Apple silicon, and this Node is built for Intel. Install Node for arm64, or on an Intel Mac run Vouch with Docker Compose.';
  if (parseInt(release) < DARWIN_OF_MACOS_14)
    return 'On a Mac the models need macOS 14 or later. Update macOS, or run Vouch with Docker Compose.';
  return undefined;
}

/** One line for the operator: which model, why, and what to do. */
export function explainAbsence(model: string, error: unknown, fix: string, machine = THIS_MACHINE): string {
  const unfit = fix !== FIXES.openai && whyMacCannotRunModels(machine);
  if (unfit) return `The model ${model} is not available. ${unfit}`;
  const told = error instanceof VouchError && error.cause ? error.cause : error;
  const cause = told instanceof Error ? told.message : String(told);
  return `The model ${model} is not available. ${cause.replace(/\s+/g, ' ').replace(/\.? ?$/, '.')} ${fix}`;
}
