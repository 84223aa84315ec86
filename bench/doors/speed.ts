// The same searches through every door of one `vouch up`, taking turns so that noise hits all alike.
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { startVouch, type Workspace } from '../../testing/index.js';
import { percentile, timed } from '../support/measure.js';
import { GrpcClient } from '../../testing/doors/grpc-client.js';
import { REVISIONS } from '../../testing/doors/mcp-client.js';
import { mem0Client } from '../../testing/doors/mem0-client.js';

const { values } = parseArgs({ options: { searches: { type: 'string', default: '400' } } });
const SEARCHES = Number(values.searches);
const WARM_UP = Math.ceil(SEARCHES / 2);

const TOPICS = ['media plan', 'ad budget', 'launch date', 'brand colours', 'weekly report', 'support hours'];
const CLIENTS = ['bakery', 'airline', 'museum', 'clinic', 'library', 'brewery', 'school', 'theatre'];
const EVENTS = ['was agreed', 'is under review', 'was changed', 'needs sign-off', 'was postponed'];
const MATTERS = CLIENTS.flatMap((client) => TOPICS.map((topic) => `${topic} of the ${client}`));

const SUBJECT = 'customer-1042';

type Door = (search: { query: string; rerank: boolean }) => Promise<unknown>;

// A small store, where the doors' own cost weighs most.
async function fill(owner: Workspace): Promise<void> {
  const items = MATTERS.map((matter, at) => ({
    content: `The ${matter} ${EVENTS[at % EVENTS.length]} at the last planning meeting.`,
    scope: 'general',
    subject: SUBJECT,
    quick: true,
  }));
  await owner.ok.post('/memories/batch', { items });
  await owner.idle(600_000);
}

// REST and MCP share one lean client, so that the difference is the server's.
function httpDoors(url: string, token: string, agent: Agent): Record<string, Door> {
  const post = (path: string, body: object, more: object = {}) =>
    new Promise<string>((resolve, reject) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...more };
      request(url + path, { method: 'POST', agent, headers }, (response) => resolve(text(response)))
        .on('error', reject)
        .end(JSON.stringify(body));
    }).then((answer) => JSON.parse(answer));

  const mcp = (revision: string, meta?: object): Door => {
    const name = 'search_memories';
    const headers = { 'mcp-protocol-version': revision, 'mcp-method': 'tools/call', 'mcp-name': name };
    return async (search) => {
      const params = { name, arguments: { ...search, subject: SUBJECT }, _meta: meta };
      const answer = await post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params }, headers);
      return answer.result?.structuredContent;
    };
  };
  const [current, earlier] = REVISIONS;
  return {
    REST: (search) => post('/api/v1/search', { ...search, subject: SUBJECT }),
    [`MCP ${current}`]: mcp(current, {
      'io.modelcontextprotocol/protocolVersion': current,
      'io.modelcontextprotocol/clientCapabilities': {},
    }),
    [`MCP ${earlier}`]: mcp(earlier),
  };
}

async function medians(doors: Record<string, Door>, rerank: boolean): Promise<Map<string, number>> {
  const runs = Object.entries(doors).map(([name, door]) => ({ name, door, times: [] as number[] }));
  for (let round = 0; round < WARM_UP + SEARCHES; round++) {
    const first = round % runs.length;
    for (const [turn, { name, door, times }] of [...runs.slice(first), ...runs.slice(0, first)].entries()) {
      // A query is never asked twice, so no door is helped by a cache that another has filled.
      const query = `What about the ${MATTERS[round % MATTERS.length]}? (${rerank ? 'a' : 'b'}${round}${turn})`;
      const [ms, result] = await timed(() => door({ query, rerank }));
      const answer = result as { items?: unknown[]; degraded?: boolean } | undefined;
      if (round >= WARM_UP) times.push(ms);
      if (!answer?.items?.length || answer.degraded)
        throw new Error(`${name} gave no full answer to "${query}".`);
    }
  }
  return new Map(runs.map(({ name, times }) => [name, percentile(times, 0.5)]));
}

const vouch = await startVouch();
const grpc = new GrpcClient(vouch.grpcAddress);
const agent = new Agent({ keepAlive: true });
try {
  const owner = await vouch.newWorkspace();
  console.error('Storing the memories...');
  await fill(owner);
  const { secret: token } = await owner.issueKey();
  const mem0 = mem0Client(vouch.url, token);
  const doors: Record<string, Door> = {
    ...httpDoors(vouch.url, token, agent),
    gRPC: (search) => grpc.call('Search', { ...search, subject: SUBJECT }, { token }),
    mem0: async ({ query, rerank }) => {
      const { results, ...caveats } = await mem0.search(query, { filters: { user_id: SUBJECT }, rerank });
      return { items: results, ...caveats };
    },
  };
  for (const rerank of [true, false]) {
    const times = await medians(doors, rerank);
    console.log(`\n${SEARCHES} searches a door, ${rerank ? 'reranked (the default)' : 'with rerank: false'}`);
    for (const [name, ms] of times) {
      const ratio = ms / (times.get('REST') ?? NaN);
      const target = name === 'gRPC' ? 1 : 1.2;
      const verdict =
        name === 'REST'
          ? ''
          : `  ${ratio.toFixed(3)} of REST, target ${target}: ${ratio <= target ? 'met' : 'MISSED'}`;
      console.log(`${name.padEnd(15)} median ${ms.toFixed(2).padStart(7)} ms${verdict}`);
    }
  }
} finally {
  grpc.close();
  agent.destroy();
  await vouch.dispose();
}
