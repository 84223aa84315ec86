import { join } from 'node:path';
import { run } from '../../../cli/src/processes/run.js';
import { TetheredProcess } from '../../../cli/src/processes/tethered.js';
import { eventually, freePort, query } from '../../../testing/index.js';
import type { OnProgress } from '../../support/index.js';
import type { Corpus } from '../floor.js';
import { LIMIT, postJson, type Peer } from '../sides.js';
import { serveEmbeddings } from './embeddings-server.js';
import { installed } from './install.js';
import { startPgVector } from './pgvector.js';

const VERSION = '1.2.0';
const BATCH = 100;
const START_MS = 180_000;
/** Room for about as many notes as the other sides return. */
const MAX_TOKENS = 300;

/** It and the libraries that it loads report nothing, fetch nothing and look for no cloud. */
const OFFLINE = {
  HINDSIGHT_API_OTEL_TRACES_ENABLED: 'false',
  LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  AWS_EC2_METADATA_DISABLED: 'true',
  NO_GCE_CHECK: 'true',
  HF_HUB_OFFLINE: '1',
  DO_NOT_TRACK: '1',
};

/** Its fastest set-up that still searches by meaning and by words. */
const SETTINGS = {
  HOST: '127.0.0.1',
  LOG_LEVEL: 'warning',
  MCP_ENABLED: 'false',
  LLM_PROVIDER: 'none',
  RERANKER_PROVIDER: 'rrf',
  ENABLE_GRAPH_RETRIEVAL: 'false',
  ENABLE_TEMPORAL_RETRIEVAL: 'false',
  EMBEDDINGS_PROVIDER: 'openai',
  EMBEDDINGS_OPENAI_MODEL: 'local',
  EMBEDDINGS_OPENAI_API_KEY: 'unused',
};

async function install(folder: string): Promise<void> {
  await run('python3', ['-m', 'venv', folder]);
  await run(join(folder, 'bin/pip'), ['install', '--quiet', `hindsight-api-slim==${VERSION}`]);
}

export async function hindsight(name: string, corpus: Corpus, onProgress: OnProgress): Promise<Peer> {
  const folder = await installed(`hindsight-${VERSION}`, install);
  const [postgres, embeddings, port] = await Promise.all([
    startPgVector(),
    serveEmbeddings(corpus),
    freePort(),
  ]);
  const settings = {
    ...SETTINGS,
    PORT: String(port),
    DATABASE_URL: postgres.url.replace('postgres:', 'postgresql:'),
    EMBEDDINGS_OPENAI_BASE_URL: `${embeddings.url}/v1`,
  };
  const prefixed = Object.entries(settings).map(
    ([setting, value]) => [`HINDSIGHT_API_${setting}`, value] as const,
  );
  const server = new TetheredProcess(join(folder, 'bin/hindsight-api'), [], {
    cwd: folder,
    env: { HOME: folder, ...OFFLINE, ...Object.fromEntries(prefixed) },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const stop = async () => {
    await server.stop();
    embeddings.stop();
    await postgres.stop();
  };

  const memories = `http://127.0.0.1:${port}/v1/default/banks/bench/memories`;
  try {
    await eventually(
      async () => !server.running || (await fetch(`http://127.0.0.1:${port}/health`)).ok,
      START_MS,
    );
    const items = [...corpus.vectors.keys()].map((content) => ({ content }));
    for (let start = 0; start < items.length; start += BATCH) {
      onProgress(`Loading ${name}`, start, items.length);
      await postJson(memories, { items: items.slice(start, start + BATCH) });
    }
    await query(postgres.url, 'vacuum analyze');
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    name,
    share: 0.4,
    async search(question) {
      const request = { query: question, budget: 'low', max_tokens: MAX_TOKENS, include: { entities: null } };
      const { results } = await postJson<{ results: { text: string }[] }>(`${memories}/recall`, request);
      return results.slice(0, LIMIT).map(({ text }) => text);
    },
    stop,
  };
}
