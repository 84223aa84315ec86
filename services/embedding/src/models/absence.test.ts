import { expect, it } from 'vitest';
import { explainAbsence, FIXES } from './absence.js';

it.each([
  ['darwin', 'x64', '24.1.0', FIXES.builtIn, 'need Apple silicon'],
  ['darwin', 'arm64', '22.6.0', FIXES.chosen, 'need macOS 14 or later'],
  ['darwin', 'arm64', '23.0.0', FIXES.builtIn, 'It failed. Check the network'],
  ['darwin', 'x64', '22.6.0', FIXES.openai, 'It failed. Check OPENAI_BASE_URL'],
  ['linux', 'x64', '6.1.0', FIXES.builtIn, 'It failed. Check the network'],
])('names the cause of a missing model on %s %s %s', (platform, arch, release, fix, cause) => {
  expect(explainAbsence('a-model', new Error('It failed'), fix, { platform, arch, release })).toContain(
    cause,
  );
});
