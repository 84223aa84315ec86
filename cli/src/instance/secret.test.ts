import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { DataFolder } from '../data-folder/data-folder.js';
import { temporaryFolder } from '../processes/temporary-folder.js';
import { secretFor } from './secret.js';

let folder, data, warning;
beforeEach(() => {
  folder = temporaryFolder();
  data = new DataFolder(folder.path);
  warning = vi.spyOn(console, 'error').mockImplementation(() => undefined);
});
afterEach(() => {
  warning.mockRestore();
  folder.remove();
});

it('makes a secret for a new database and keeps to it', () => {
  const made = secretFor(data, undefined, true);
  expect(secretFor(data, undefined, false)).toBe(made);
});

it('stores no configured secret, and makes no other once that is unset', () => {
  expect(secretFor(data, 'configured', true)).toBe('configured');
  expect(() => secretFor(data, undefined, false)).toThrow(/^VOUCH_SECRET: set it/);
});

it('warns when the configured secret is not the kept one', () => {
  secretFor(data, undefined, true);
  expect(secretFor(data, 'configured', false)).toBe('configured');
  expect(warning).toHaveBeenCalledWith(expect.stringContaining('VOUCH_SECRET differs'));
});
