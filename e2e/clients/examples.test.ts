import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { eventually, newWorkspace, stack } from '../../testing/e2e/index.js';
import { envFor, run, scratch } from './command.js';

const PYTHON = process.env.VOUCH_TEST_PYTHON ?? 'python3';
const PROBE =
  "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ['nats', 'grpc', 'grpc_tools'])))";
const hasPackages = spawnSync(PYTHON, ['-c', PROBE]).status === 0;
if (!hasPackages)
  console.warn('Skipping the Python examples. To run them: pip install -r examples/requirements.txt');

const KNOWN = 'The spring campaign budget is 40,000 euros.';
const compiled = (name: string) => join(packageRoot, 'dist/examples', name);
const source = (name: string) => join(packageRoot, 'examples', name);

let owner, key;
beforeAll(async () => {
  owner = await newWorkspace();
  key = await owner.issueKey();
  await owner.ok.post('/memories', { content: KNOWN, scope: 'general', quick: true });
});

const proposalOf = (words: string) =>
  eventually(
    async () =>
      (await owner.all('/memory-candidates')).find(({ content }) => content.includes(words)) ?? false,
  );

describe('the examples', () => {
  it('the agent loop tells its model what is known, and hands in what was said', async () => {
    const prompts = [];
    const llm = createServer(async (request, response) => {
      prompts.push((await json(request)).messages[0].content);
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ choices: [{ message: { content: 'Noted.' } }] }));
    }).listen(0, '127.0.0.1');
    await once(llm, 'listening');
    onTestFinished(() => void llm.close());

    const env = envFor(key.secret, {
      OPENAI_BASE_URL: `http://127.0.0.1:${llm.address().port}`,
      OPENAI_API_KEY: 'none',
    });
    const said = 'What is the spring campaign budget?\nWe decided to move the product launch to 12 May.\n';
    const outcome = await run(process.execPath, [compiled('agent-loop.js'), 'a-model'], env, said);
    expect(outcome).toMatchObject({ code: 0, stdout: 'Noted.\nNoted.\n' });
    expect(prompts[0]).toContain(KNOWN);
    expect((await proposalOf('launch')).assistant.id).toBe(key.id);
  });

  it.skipIf(!hasPackages)('the Python agent publishes SessionEnded', async () => {
    const env = envFor(key.secret, { NATS_URL: stack.agentNatsUrl });
    expect(await run(PYTHON, [source('publish_session.py')], env)).toMatchObject({ code: 0 });
    expect((await proposalOf('email')).session_id).toBe('chat-4711');
  });

  it.skipIf(!hasPackages)('the Python client generated from proto/ searches over gRPC', async () => {
    const proto = join(packageRoot, 'proto');
    const files = readdirSync(join(proto, 'vouch/v1')).map((name) => join(proto, 'vouch/v1', name));
    const protoc = [
      '-m',
      'grpc_tools.protoc',
      `-I${proto}`,
      '--python_out=.',
      '--grpc_python_out=.',
      ...files,
    ];
    expect(await run(PYTHON, protoc, envFor())).toMatchObject({ code: 0 });

    const env = envFor(key.secret, { PYTHONPATH: scratch.path, VOUCH_GRPC_ADDRESS: stack.grpcAddress });
    const outcome = await run(PYTHON, [source('grpc_search.py'), 'spring', 'budget'], env);
    expect(outcome).toMatchObject({ code: 0, stdout: expect.stringContaining(KNOWN) });
  });
});
