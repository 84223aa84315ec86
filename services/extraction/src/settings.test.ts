import { expect, it } from 'vitest';
import { readSettings } from '#platform';
import { extractionSettings } from './settings.js';

it('refuses an LLM with no endpoint, whose requests would go to OpenAI unasked', () => {
  const read = (env) => readSettings(extractionSettings, { VOUCH_LLM_MODEL: 'llama3', ...env });
  expect(() => read({})).toThrow(/VOUCH_LLM_MODEL.*OPENAI_BASE_URL/);
  for (const env of [{ OPENAI_BASE_URL: 'http://127.0.0.1:8080/v1' }, { OPENAI_API_KEY: 'key' }])
    expect(read(env).VOUCH_LLM_MODEL).toBe('llama3');
});
