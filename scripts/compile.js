// Compiles the project in the given folder into dist/. It only strips types; `npm run typecheck` checks them.
import { transformFileSync } from '@swc/core';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const NOT_BUILT = /\.(test|d)\.ts$|\.pyc?$|\/project\.json$|^testing\/(e2e|fixtures)\//;
const swcOptions = {
  swcrc: false,
  sourceMaps: 'inline',
  inlineSourcesContent: false,
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: {
      legacyDecorator: true,
      decoratorMetadata: true,
      useDefineForClassFields: false,
      verbatimModuleSyntax: true,
    },
  },
};

function compile(source) {
  const path = join('dist', source.replace(/\.ts$/, '.js'));
  if (!source.endsWith('.ts')) return { path, content: readFileSync(source) };
  const sourceFileName = relative(dirname(path), source);
  return { path, content: transformFileSync(source, { ...swcOptions, sourceFileName }).code };
}

const project = process.argv[2];
const sources = existsSync(join(project, 'src')) ? join(project, 'src') : project;
const outputs = readdirSync(sources, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .filter((path) => !NOT_BUILT.test(path))
  .map(compile);

rmSync(join('dist', project), { recursive: true, force: true });
for (const { path, content } of outputs) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
