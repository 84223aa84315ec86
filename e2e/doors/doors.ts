// One operation, asked through each door, as {answer} or {code, detail}.
import { afterAll } from 'vitest';
import { GrpcClient } from '../../testing/doors/grpc-client.js';
import { connectMcp, REVISIONS } from '../../testing/doors/mcp-client.js';
import { Client, stack } from '../../testing/e2e/index.js';

export const grpc = new GrpcClient(stack.grpcAddress);
afterAll(() => grpc.close());

const OPERATIONS = {
  remember: ['POST /memories', 'Remember', 'store_memory'],
  propose: ['POST /memory-candidates', 'Propose', 'submit_memory_candidate'],
  proposals: ['GET /memory-candidates', 'ListCandidates', 'list_memory_candidates'],
  search: ['POST /search', 'Search', 'search_memories'],
  context: ['POST /context', 'GetContext', 'get_context'],
  ingest: ['POST /sources', 'SubmitSource', 'ingest_transcript'],
  complete: ['POST /commitments/complete', 'CompleteCommitment', 'complete_commitment'],
  hide: ['POST /memories/{id}/hide', 'HideMemory', 'hide_memory'],
  brief: ['GET /scopes/{slug}/brief', 'GetBrief', 'meeting_brief'],
  handoff: ['GET /scopes/{slug}/handoff', 'GetHandoff', 'client_handoff'],
  switchClient: ['PATCH /me', 'UpdateMe', 'switch_client'],
};

async function overRest(token, operation, { id, slug, ...fields }) {
  const [method, template] = OPERATIONS[operation][0].split(' ');
  const path = template.replace('{id}', id).replace('{slug}', slug);
  const query = new URLSearchParams(
    Object.entries(fields).flatMap(([name, values]) => [values].flat().map((value) => [name, value])),
  );
  const client = new Client(stack.url, token);
  const { status, body } = await (method === 'GET'
    ? client.get(`${path}?${query}`)
    : client.request(method, path, fields));
  return status < 300 ? { answer: body } : { code: body.code, detail: body.detail };
}

async function overGrpc(token, operation, input) {
  try {
    const response = await grpc.call(OPERATIONS[operation][1], input, { token });
    return { answer: response.brief ?? response.me ?? response };
  } catch (error) {
    const [code] = error.metadata.get('vouch-error-code');
    return { code, detail: error.details.slice(`${code}: `.length) };
  }
}

const overMcp = (revision) => async (token, operation, input) => {
  let client;
  try {
    client = await connectMcp(stack.url, token, revision);
    const result = await client.callTool({ name: OPERATIONS[operation][2], arguments: input });
    return result.isError ? JSON.parse(result.content[0].text) : { answer: result.structuredContent };
  } catch (error) {
    if (error.data?.status !== 401) throw error;
    const { code, detail } = JSON.parse(error.data.text);
    return { code, detail };
  } finally {
    await client?.close();
  }
};

export const DOORS = {
  REST: overRest,
  gRPC: overGrpc,
  ...Object.fromEntries(REVISIONS.map((revision) => [`MCP ${revision}`, overMcp(revision)])),
};
