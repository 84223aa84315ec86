import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { run } from '../../../cli/src/processes/run.js';
import { query } from '../../../testing/index.js';
import type { OnProgress } from '../../support/index.js';
import type { Corpus } from '../floor.js';
import { LIMIT, type Peer } from '../sides.js';
import { installed } from './install.js';
import { startPgVector } from './pgvector.js';

const VERSION = '3.3.1';
/** mem0 imports these. Its other peer dependencies are for stores that are not used here. */
const PACKAGES = [`mem0ai@${VERSION}`, 'better-sqlite3@12', 'pg@8', 'compromise@14', 'natural@8'];
const USER = 'bench';
const BATCH = 100;

interface Mem0 {
  vectorStore: { close?(): Promise<void> };
  _entityStore?: { close?(): Promise<void> };
  add(messages: { role: 'user'; content: string }[], options: object): Promise<unknown>;
  search(query: string, options: object): Promise<{ results: { memory: string }[] }>;
}

async function install(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  const options = ['--legacy-peer-deps', '--ignore-scripts', '--no-audit', '--prefix', folder];
  await run('npm', ['install', ...options, ...PACKAGES], { cwd: folder });
}

/** mem0 as a library in this process, with the model beside it: it pays for no HTTP and no access check. */
async function loaded(
  name: string,
  vectorStore: object,
  corpus: Corpus,
  onProgress: OnProgress,
): Promise<Peer> {
  const folder = await installed(`mem0ai-${VERSION}`, install);
  // It reads these when it is imported.
  Object.assign(process.env, { MEM0_TELEMETRY: 'false', MEM0_DIR: join(folder, 'home') });
  const { Memory } = createRequire(join(folder, 'package.json'))('mem0ai/oss') as {
    Memory: new (config: object) => Mem0;
  };
  const embedQuery = async (text: string) =>
    Array.from(corpus.vectors.get(text) ?? (await corpus.embed(text)));
  const memory = new Memory({
    embedder: {
      provider: 'langchain',
      config: {
        model: { embedQuery, embedDocuments: (texts: string[]) => Promise.all(texts.map(embedQuery)) },
      },
    },
    // It insists on an LLM, which `infer: false` never calls.
    llm: { provider: 'openai', config: { apiKey: 'unused', baseURL: 'http://127.0.0.1:1' } },
    vectorStore,
    disableHistory: true,
  });

  const messages = [...corpus.vectors.keys()].map((content) => ({ role: 'user' as const, content }));
  for (let start = 0; start < messages.length; start += BATCH) {
    onProgress(`Loading ${name}`, start, messages.length);
    await memory.add(messages.slice(start, start + BATCH), { userId: USER, infer: false });
  }
  const options = { topK: LIMIT, filters: { user_id: USER } };
  return {
    name,
    search: async (question) => (await memory.search(question, options)).results.map((found) => found.memory),
    async stop() {
      await memory.vectorStore.close?.();
      await memory._entityStore?.close?.();
    },
  };
}

export async function mem0OnPgVector(name: string, corpus: Corpus, onProgress: OnProgress): Promise<Peer> {
  const server = await startPgVector();
  const { dimensions } = corpus;
  const config = {
    connectionString: server.url,
    collectionName: 'memories',
    dimension: dimensions,
    embeddingModelDims: dimensions,
  };
  const side = await loaded(name, { provider: 'pgvector', config }, corpus, onProgress);
  // The first is the index of its `hnsw` option, built faster after the load. The second it lacks: without it,
  // its word search reads every row.
  await query(
    server.url,
    `create index on memories using hnsw (vector vector_cosine_ops);
     create index on memories using gin (to_tsvector('simple', payload->>'textLemmatized'));
     analyze`,
  );
  return { ...side, stop: () => side.stop().then(() => server.stop()) };
}
