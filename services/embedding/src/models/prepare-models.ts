import { readSettings, type Env } from '#platform';
import { embeddingSettings, recallModelOf } from '../settings.js';
import { BUILT_IN_MODELS } from '../store/built-in-models.js';
import { ModelStore, type OnProgress } from '../store/model-store.js';
import { explainAbsence, FIXES } from './absence.js';

/** Fetches the local models that are not in the cache. Returns what went wrong, a line for each fault. */
export async function prepareModels(env: Env, onProgress?: OnProgress): Promise<string[]> {
  const settings = readSettings(embeddingSettings, env);
  const chosen = settings.VOUCH_EMBEDDING_PROVIDER === 'local' ? [recallModelOf(settings)] : [];
  const store = new ModelStore(env);
  const problems: string[] = [];
  for (const name of new Set([...chosen, ...BUILT_IN_MODELS.keys()])) {
    try {
      await store.get(name, onProgress);
    } catch (error) {
      const isBuiltIn = BUILT_IN_MODELS.has(name);
      problems.push(explainAbsence(name, error, isBuiltIn ? FIXES.builtIn : FIXES.chosen));
      // The hub is out of reach, and the rest would each wait for the same timeout. The service tries for them.
      if (isBuiltIn) break;
    }
  }
  return problems;
}
