import { createRequire } from 'node:module';
import { join } from 'node:path';
import { optionalDependencies, packageRoot } from '../package.js';
import { run } from '../processes/run.js';
import { messageOf, notice } from '../terminal.js';

const RUNTIME = '@huggingface/transformers';

function isInstalled(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(RUNTIME));
  } catch {
    return false;
  }
}

/**
 * npm silently drops the runtime when one of its install scripts cannot download CUDA, which Vouch never uses.
 * This installs it beside the build, where it disturbs none of the packages that npm did install.
 */
export async function restoreModelRuntime(): Promise<void> {
  if (isInstalled()) return;
  notice(`npm left out ${RUNTIME}, which runs the models. Installing it...`);
  const options = ['--ignore-scripts', '--no-save', '--no-package-lock', '--no-audit', '--prefer-offline'];
  const place = ['--global=false', `--prefix=${join(packageRoot, 'dist')}`];
  await run('npm', ['install', ...options, ...place, `${RUNTIME}@${optionalDependencies[RUNTIME]}`]).catch(
    (error: unknown) => {
      notice(`${messageOf(error)}. Starting anyway. Install Vouch again with ONNXRUNTIME_NODE_INSTALL=skip.`);
    },
  );
}
