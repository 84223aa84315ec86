import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../cli/src/package.js';
import { run } from '../cli/src/processes/run.js';

// The expected errors would not come if a type had decayed to `any`.
const CONSUMER = `
import { Vouch, type Input, type Memory } from 'vouch';

const vouch = new Vouch();
const query: Input<'search'> = { types: ['task'] };
for await (const { memory } of vouch.search(query)) memory satisfies Memory;
(await vouch.getMe()).workspace satisfies string;

// @ts-expect-error: content is required
await vouch.remember({ scope: 'general' });
// @ts-expect-error: so is the input, then
await vouch.getMemory();
// @ts-expect-error: not a field of a memory
for await (const memory of vouch.listMemories()) memory.score;
// @ts-expect-error: not a decision
await vouch.reviewCandidates({ items: [{ id: '', decision: 'maybe' }] });
`;

/** Type-checks a use of the SDK in a project that has installed the package. */
export async function checkSdkTypes(project: string): Promise<void> {
  writeFileSync(join(project, 'main.mts'), CONSUMER);
  const tsc = join(packageRoot, 'node_modules/typescript/bin/tsc');
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  await run(process.execPath, [tsc, ...options, 'main.mts'], { cwd: project });
}
