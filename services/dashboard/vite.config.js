import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { defaultClientConditions, defineConfig } from 'vite';

/** The gateway serves these copies as they are, so it compresses nothing per request. */
const precompress = {
  name: 'precompress',
  async writeBundle({ dir }, bundle) {
    const brotli = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name))) {
      const bytes = await readFile(join(dir, name));
      await writeFile(join(dir, `${name}.br`), await promisify(brotliCompress)(bytes, brotli));
      await writeFile(join(dir, `${name}.gz`), await promisify(gzip)(bytes, { level: 9 }));
    }
  },
};

export default defineConfig({
  root: import.meta.dirname,
  logLevel: 'warn',
  resolve: { conditions: ['vouch-source', ...defaultClientConditions] },
  plugins: [precompress],
  build: {
    outDir: '../../dist/services/dashboard',
    emptyOutDir: true,
    // The first versions with light-dark(), which the themes are written in.
    target: ['chrome123', 'firefox120', 'safari17.5'],
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    license: { fileName: 'assets/licenses.md' },
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
      output: { codeSplitting: { groups: [{ name: 'app', tags: ['$initial'] }] } },
    },
  },
});
