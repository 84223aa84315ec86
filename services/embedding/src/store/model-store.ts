import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { BUILT_IN_MODELS } from './built-in-models.js';
import { hubSource } from './hub-source.js';
import { digestOf, folderSource, isFolder, type ModelSource, type OnBytes } from './model-source.js';
import { readJson } from './read-json.js';

/** A model on disk, laid out as transformers.js expects. */
export interface StoredModel {
  /** Differs whenever the vectors would: a hub name, or a folder's name and the digest of its weights. */
  id: string;
  folder: string;
}

export interface ModelProgress {
  model: string;
  stage: 'downloading' | 'converting';
  /** Bytes of the weights. */
  received: number;
  total: number | null;
}
export type OnProgress = (progress: ModelProgress) => void;

const REQUIRED_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const OPTIONAL_FILES = ['1_Pooling/config.json', 'config_sentence_transformers.json'];
const GRAPH = 'onnx/model.onnx';
const UNFINISHED = '.unfinished-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** The cache of models. A model's folder appears whole or not at all, so processes can share it. */
export class ModelStore {
  private readonly directory: string;

  constructor(
    private readonly env: NodeJS.ProcessEnv = process.env,
    private readonly signal?: AbortSignal,
  ) {
    const cache = env.XDG_CACHE_HOME || join(homedir(), '.cache');
    this.directory = resolve(env.VOUCH_MODEL_DIR || join(cache, 'vouch', 'models'));
  }

  /** `name` is a hub name or a folder. A model that is in the cache costs no request. */
  async get(name: string, onProgress?: OnProgress): Promise<StoredModel> {
    const { base = name, revision, adapter } = BUILT_IN_MODELS.get(name) ?? {};
    const local = isFolder(base);
    const source = local ? folderSource(base) : hubSource(base, this.env, revision, this.signal);
    const folder = join(this.directory, source.cacheKey + (adapter ? `+${await digestOf(adapter)}` : ''));
    if (!existsSync(folder)) {
      await this.publish(folder, (draft) =>
        fill(draft, source, adapter, (progress) => onProgress?.({ model: name, ...progress })),
      );
    }
    if (!local) return { id: name, folder };
    return { id: `${basename(resolve(name))}@${await digestOf(join(folder, GRAPH))}`, folder };
  }

  private async publish(folder: string, write: (draft: string) => Promise<void>): Promise<void> {
    await mkdir(this.directory, { recursive: true });
    await this.removeAbandonedDrafts();
    const draft = await mkdtemp(join(this.directory, UNFINISHED));
    try {
      await write(draft);
      await chmod(draft, 0o755);
      await rename(draft, folder);
    } catch (error) {
      const anotherWasFirst = existsSync(folder);
      if (!anotherWasFirst) throw error;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  private async removeAbandonedDrafts(): Promise<void> {
    for (const name of await readdir(this.directory)) {
      if (!name.startsWith(UNFINISHED)) continue;
      const path = join(this.directory, name);
      const changed = await stat(path).catch(() => null);
      if (changed && Date.now() - changed.mtimeMs > ABANDONED_AFTER_MS) {
        await rm(path, { recursive: true, force: true });
      }
    }
  }
}

type Report = (progress: Omit<ModelProgress, 'model'>) => void;

async function fill(
  draft: string,
  source: ModelSource,
  adapter: URL | undefined,
  report: Report,
): Promise<void> {
  await Promise.all(['onnx', '1_Pooling'].map((inner) => mkdir(join(draft, inner))));
  for (const file of REQUIRED_FILES) {
    if (!(await source.copy(file, join(draft, file)))) throw new Error(`It has no ${file}.`);
    if ((await readJson(draft, file)) === undefined) throw new Error(`Its ${file} is not JSON.`);
  }
  for (const file of OPTIONAL_FILES) await source.copy(file, join(draft, file));
  await fillGraph(draft, source, adapter, report);
}

/**
 * Takes the fastest form to be had: int8 ONNX, safetensors converted to that, or full-precision ONNX.
 * Only safetensors can take an adapter.
 */
async function fillGraph(
  draft: string,
  source: ModelSource,
  adapter: URL | undefined,
  report: Report,
): Promise<void> {
  const graph = join(draft, GRAPH);
  const onBytes: OnBytes = (received, total) => {
    report({ stage: 'downloading', received, total });
  };
  if (!adapter && (await source.copy('onnx/model_quantized.onnx', graph, onBytes))) return;

  const { convertEncoder, isConvertible } = await import('../conversion/convert-encoder.js');
  const config = await readJson(draft, 'config.json');
  const weights = join(draft, 'model.safetensors');
  if (isConvertible(config) && (await source.copy('model.safetensors', weights, onBytes))) {
    const { size } = await stat(weights);
    report({ stage: 'converting', received: size, total: size });
    await writeFile(graph, await convertEncoder(config, weights, adapter));
    await rm(weights);
    return;
  }

  if (adapter) throw new Error('It has no BERT or RoBERTa model.safetensors to adapt.');
  if (await source.copy(GRAPH, graph, onBytes)) return;
  throw new Error(`It has neither ${GRAPH} nor a BERT or RoBERTa model.safetensors.`);
}
