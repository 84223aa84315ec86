// Holds the public interfaces against the baselines of every release. With --update it writes this version's instead.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './install.js';
import { build } from './nx.js';

await build();
await import('reflect-metadata');
const { asyncApiBreaks, openApiBreaks, toolBreaks } = await import('./compat/document-breaks.js');
const { protoBreaks } = await import('./compat/proto-breaks.js');
const { buf } = await import('./buf.js');

const gateway = (module) => import(`../dist/services/gateway/src/${module}.js`);
const PROTO = 'proto.binpb';
const DOCUMENTS = [
  ['openapi.json', (await gateway('openapi/document')).openApiDocument(), openApiBreaks],
  ['asyncapi.json', (await gateway('asyncapi/document')).asyncApiDocument(), asyncApiBreaks],
  ['mcp-tools.json', (await gateway('mcp/server')).toolListings, toolBreaks],
].map(([file, document, breaksOf]) => ({ file, json: `${JSON.stringify(document, null, 2)}\n`, breaksOf }));

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
/** Those of the first release lie in compat/ itself. */
const baselinesOf = (release) => (release === '0.1.0' ? 'compat' : `compat/releases/${release}`);

function breaksSince(release) {
  const folder = baselinesOf(release);
  return [
    ...protoBreaks(`${folder}/${PROTO}`, 'proto'),
    ...DOCUMENTS.flatMap(({ file, json, breaksOf }) =>
      breaksOf(readJson(folder, file), JSON.parse(json)).map((one) => `${folder}/${file}: ${one}`),
    ),
  ];
}

buf('lint', 'proto');
if (process.argv.includes('--update')) {
  const folder = baselinesOf(readJson('package.json').version);
  mkdirSync(join(root, folder), { recursive: true });
  buf('build', 'proto', '--exclude-source-info', '--output', `${folder}/${PROTO}`);
  for (const { file, json } of DOCUMENTS) writeFileSync(join(root, folder, file), json);
  console.log(`The baselines in ${folder} are those of this checkout now.`);
} else {
  const releases = readdirSync(join(root, 'compat/releases'));
  const breaks = releases.flatMap(breaksSince);
  console.log(
    breaks.join('\n') || `REST, gRPC, MCP and the events are compatible with ${releases.join(', ')}.`,
  );
  process.exitCode = breaks.length > 0 ? 1 : 0;
}
