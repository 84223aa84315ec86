import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { eventually, startVouch } from '../../testing/e2e/index.js';

const exported = [];
const receiver = createServer(async (request, response) => {
  exported.push(await json(request));
  response.setHeader('content-type', 'application/json').end('{}');
});

const spans = () =>
  exported.flatMap(({ resourceSpans = [] }) =>
    resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)),
  );
const metrics = () =>
  exported.flatMap(({ resourceMetrics = [] }) =>
    resourceMetrics.flatMap(({ scopeMetrics }) => scopeMetrics.flatMap((scope) => scope.metrics)),
  );

let vouch, owner, key;
beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  vouch = await startVouch({
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${receiver.address().port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '200',
    OTEL_METRIC_EXPORT_INTERVAL: '1000',
    OTEL_METRIC_EXPORT_TIMEOUT: '1000',
  });
  owner = await vouch.newWorkspace();
  key = await owner.issueKey();
});

afterAll(async () => {
  await vouch?.dispose();
  receiver.close();
});

async function traced(client, path, body) {
  const traceId = randomBytes(16).toString('hex');
  await client.post(path, body, { traceparent: `00-${traceId}-${randomBytes(8).toString('hex')}-01` });
  return traceId;
}

/** The names from a span up to the request that began its trace. */
function lineage(traceId, name) {
  const trace = spans().filter((span) => span.traceId === traceId);
  const names = [];
  for (
    let span = trace.find((one) => one.name === name);
    span;
    span = trace.find(({ spanId }) => spanId === span.parentSpanId)
  ) {
    names.unshift(span.name);
  }
  return names;
}

it('follows a request across the outbox and every event to the index', async () => {
  const messages = [{ role: 'user', content: 'We decided to move the launch to Wexmoor.' }];
  const submitted = await traced(key, '/sessions', { session_id: 's1', messages });
  const [candidate] = await eventually(async () => {
    const inbox = await owner.all('/memory-candidates');
    return inbox.length > 0 && inbox;
  });
  const approved = await traced(owner, `/memory-candidates/${candidate.id}/approve`, {});

  await eventually(() => {
    expect(lineage(submitted, 'governance handles source.extracted')).toEqual([
      'POST /api/v1/sessions',
      'ask ingest submit-session',
      'ingest answers submit-session',
      'extraction handles source.accepted',
      'governance handles source.extracted',
    ]);
    expect(lineage(approved, 'governance handles memory.indexed')).toEqual([
      'POST /api/v1/memory-candidates/:id/approve',
      'ask governance approve-candidate',
      'governance answers approve-candidate',
      'embedding handles memory.approved',
      'search handles memory.embedded',
      'governance handles memory.indexed',
    ]);
  });
});

it('reports latency, lag, unfinished work, the inbox, dead letters and recalls', async () => {
  await key.ok.post('/search', { query: 'Wexmoor', rerank: false });
  await key.ok.post('/memories', { content: 'Wexmoor has a harbour' });
  await eventually(() => {
    expect([...new Set(metrics().map(({ name }) => name))].sort()).toEqual([
      'vouch.call.duration',
      'vouch.consumer.lag',
      'vouch.dead_letters',
      'vouch.inbox.age',
      'vouch.recalls',
      'vouch.unfinished.age',
    ]);
    expect(
      metrics().findLast(({ name }) => name === 'vouch.inbox.age').gauge.dataPoints[0].asDouble,
    ).toBeGreaterThan(0);
  });
});

it('exports and logs no memory text and no secret, also for refused requests', async () => {
  await owner.get('/memories?tag=Wexmoor&Wexmoor=1');
  const last = await traced(key, '/memories', { content: 'Wexmoor', scope: 'wexmoor' });
  await eventually(() => lineage(last, 'governance answers remember').length === 3);
  const everything = JSON.stringify(exported) + vouch.log();
  expect(everything).not.toMatch(/wexmoor/i);
  for (const secret of [key.secret, owner.token]) expect(everything).not.toContain(secret);
});
