import { expect, it } from 'vitest';
import { proxiesFor } from '#platform';
import { addressOf } from './connection.js';

const OWN = 'http://127.0.0.1:11434/v1';

it.each([
  [{}, { baseUrl: 'https://api.openai.com/v1', apiKey: 'shared' }],
  [{ OPENAI_BASE_URL: OWN }, { baseUrl: OWN, apiKey: 'shared' }],
  [{ VOUCH_LLM_BASE_URL: OWN }, { baseUrl: OWN, apiKey: undefined }],
  [
    { VOUCH_LLM_BASE_URL: OWN, VOUCH_LLM_API_KEY: 'own' },
    { baseUrl: OWN, apiKey: 'own' },
  ],
])("sends the embeddings' key to no other server, given %j", (settings, address) => {
  expect(addressOf({ OPENAI_API_KEY: 'shared', ...settings })).toEqual(address);
});

it('keeps text for a model on this machine from a proxy on another', () => {
  const env = { HTTP_PROXY: 'http://proxy.example:3128' };
  expect(proxiesFor(OWN, env).httpProxy).toBe('');
  expect(proxiesFor('http://llm.example/v1', env).httpProxy).toBe(env.HTTP_PROXY);
});
