import type { ModelProgress } from '../../../services/embedding/src/index.js';
import { notice, oneLine } from '../terminal.js';

const WIDTH = 20;
const megabytes = (bytes: number) => Math.round(bytes / 1e6);

function progressLine({ model, stage, received, total }: ModelProgress): string {
  if (stage === 'converting') return `Preparing ${model}`;
  if (!total) return `Fetching ${model} ${megabytes(received)} MB`;
  const bar = '#'.repeat(Math.floor(Math.min(received / total, 1) * WIDTH)).padEnd(WIDTH, '-');
  return `[${bar}] ${megabytes(received)}/${megabytes(total)} MB ${model}`;
}

/** Redraws one line on a terminal. Into a file or a pipe it writes a line for each quarter. */
export function progressBar(stream: NodeJS.WriteStream) {
  let shown = '';
  return {
    show(progress: ModelProgress): void {
      const { model, stage, received, total } = progress;
      const line = oneLine(progressLine(progress));
      const step = stream.isTTY ? line : `${model} ${stage} ${total && Math.floor((received / total) * 4)}`;
      if (step === shown) return;
      shown = step;
      stream.write(stream.isTTY ? `\r${line.slice(0, (stream.columns || 80) - 1)}\x1b[K` : `${line}\n`);
    },
    end(): void {
      if (stream.isTTY && shown) stream.write('\r\x1b[K');
    },
  };
}

/** Says whether all are present. */
export async function fetchModels(env: NodeJS.ProcessEnv): Promise<boolean> {
  const { prepareModels } = await import('../../../services/embedding/src/index.js');
  const bar = progressBar(process.stderr);
  const problems = await prepareModels(env, bar.show).finally(bar.end);
  for (const problem of problems) notice(problem);
  return problems.length === 0;
}
