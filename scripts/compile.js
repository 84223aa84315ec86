// Strips types only, file by file, so a start after no change costs milliseconds. `npm run typecheck` checks them.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './install.js';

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

export function filesIn(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
}

export const isNewer = (source, output) =>
  !existsSync(output) || statSync(source).mtimeMs > statSync(output).mtimeMs;

function sourceFolders() {
  const projects = ['libs', 'services'].flatMap((group) =>
    readdirSync(join(root, group)).map((name) => join(group, name, 'src')),
  );
  return [...projects, 'cli/src', 'bench', 'testing', 'training', 'release', 'examples'].filter(
    (folder) => folder !== 'services/dashboard/src',
  );
}

export async function compile() {
  for (const folder of sourceFolders()) {
    const stale = new Set(filesIn(join(root, 'dist', folder)));
    for (const source of filesIn(join(root, folder))) {
      if (/\.(test|d)\.ts$/.test(source)) continue;
      const output = join(root, 'dist', source.slice(root.length)).replace(/\.ts$/, '.js');
      stale.delete(output);
      if (!isNewer(source, output)) continue;
      mkdirSync(dirname(output), { recursive: true });
      if (source.endsWith('.ts')) {
        const { transformFileSync } = await import('@swc/core');
        writeFileSync(output, transformFileSync(source, swcOptions).code);
      } else {
        copyFileSync(source, output);
      }
    }
    for (const output of stale) rmSync(output);
  }
}
