// Holds the public interfaces against the baselines in compat/. With --update it rewrites the baselines instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './install.js';
import { build } from './nx.js';

await build();
await import('reflect-metadata');
const { asyncApiBreaks, openApiBreaks, toolBreaks } = await import('./compat/document-breaks.js');
const { protoBreaks } = await import('./compat/proto-breaks.js');
const { buf } = await import('./buf.js');

const gateway = (module) => import(`../dist/services/gateway/src/${module}.js`);
const PROTO_BASELINE = 'compat/proto.binpb';
const DOCUMENTS = [
  ['compat/openapi.json', (await gateway('openapi/document')).openApiDocument(), openApiBreaks],
  ['compat/asyncapi.json', (await gateway('asyncapi/document')).asyncApiDocument(), asyncApiBreaks],
  ['compat/mcp-tools.json', (await gateway('mcp/server')).toolListings, toolBreaks],
].map(([file, document, breaksOf]) => ({ file, json: `${JSON.stringify(document, null, 2)}\n`, breaksOf }));

buf('lint', 'proto');
if (process.argv.includes('--update')) {
  buf('build', 'proto', '--exclude-source-info', '--output', PROTO_BASELINE);
  for (const { file, json } of DOCUMENTS) writeFileSync(join(root, file), json);
  console.log('The baselines in compat/ are those of this checkout now.');
} else {
  const breaks = [
    ...protoBreaks(PROTO_BASELINE, 'proto'),
    ...DOCUMENTS.flatMap(({ file, json, breaksOf }) =>
      breaksOf(JSON.parse(readFileSync(join(root, file), 'utf8')), JSON.parse(json)).map(
        (one) => `${file}: ${one}`,
      ),
    ),
  ];
  console.log(breaks.join('\n') || 'REST, gRPC, MCP and the events are compatible with their baselines.');
  process.exitCode = breaks.length > 0 ? 1 : 0;
}
