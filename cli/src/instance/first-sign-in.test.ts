import { expect, it } from 'vitest';
import { firstOwner } from './first-sign-in.js';

it('needs an owner for company sign-in, and makes no password for them', () => {
  const env = { VOUCH_OIDC_ISSUER: 'https://login.example.com' };
  expect(() => firstOwner(undefined, env)).toThrow('VOUCH_OWNER_EMAIL');
  expect(firstOwner(undefined, { ...env, VOUCH_OWNER_EMAIL: 'you@example.com' })).toEqual({});
});
