import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PYTHON = process.env.VOUCH_TEST_PYTHON ?? 'python3';
const PROBE =
  "import importlib.util as u, sys; sys.exit(not (u.find_spec('qdrant_edge') and u.find_spec('qdrant_client')))";

export const hasQdrantEngine = spawnSync(PYTHON, ['-c', PROBE]).status === 0;

if (!hasQdrantEngine) {
  console.warn(
    "Skipping the tests that need Qdrant's Python engine. To run them: pip install -r services/search/test/requirements.txt",
  );
}

/** Starts Qdrant's engine, empty, behind the HTTP front. */
export async function startQdrantEngine(port = 0) {
  const folder = mkdtempSync(join(tmpdir(), 'vouch-qdrant-'));
  const script = fileURLToPath(new URL('qdrant_front.py', import.meta.url));
  const child = spawn(PYTHON, [script, folder, String(port)], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  if (child.exitCode !== null) throw new Error("Qdrant's engine did not start.");
  return {
    port: Number(line),
    url: `http://127.0.0.1:${Number(line)}`,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
