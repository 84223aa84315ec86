import { defineConfig } from 'vitest/config';

const conditions = ['vouch-source', 'node'];

export default defineConfig({
  // Tests are outside tsconfig.json, so the decorator settings are repeated here.
  oxc: { decorator: { legacy: true, emitDecoratorMetadata: true } },
  ssr: { resolve: { conditions } },
  test: {
    testTimeout: 180_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    isolate: false,
    setupFiles: 'scripts/fresh-modules.js',
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{libs,services,cli,bench,release,scripts,testing,training}/**/*.test.ts'],
        },
      },
      {
        extends: true,
        test: { name: 'e2e', include: ['e2e/**/*.test.ts'], globalSetup: 'testing/e2e/global-setup.ts' },
      },
    ],
  },
});
