// The whole suite is one cached target, since its files share a process and a stack. Chosen files always run.
import { build, spawnTool } from './nx.js';

const NX_FLAGS = ['--exclude-task-dependencies', '--output-style=stream-without-prefixes'];
const chosen = process.argv.slice(2);

await build();
const [tool, ...args] = chosen.length > 0 ? ['vitest', ...chosen] : ['nx', 'vouch:test-all', ...NX_FLAGS];
spawnTool(tool, ['run', ...args], 'inherit').on('exit', (status) => process.exit(status ?? 1));
