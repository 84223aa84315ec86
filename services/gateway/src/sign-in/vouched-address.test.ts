import { expect, it } from 'vitest';
import { scopesFor, vouchedAddress } from './vouched-address.js';

const email = 'ann@example.com';
const signInName = 'a.lee@example.com';
const inTenant = (tid: string, host = 'login.microsoftonline.com') => ({
  iss: `https://${host}/${tid}/v2.0`,
  tid,
  email,
  preferred_username: signInName,
});
const member = inTenant('11111111-2222-3333-4444-555555555555');
const guest = { ...member, idp: 'https://sts.windows.net/another-tenant/' };
const okta = { iss: 'https://example.okta.com', idp: '00o1', email, preferred_username: signInName };
const ours = ['example.com'];

it.each([
  ['a verified address', { email, email_verified: true }, {}, [], email],
  ['a flag as a string', { email, email_verified: 'true' }, {}, [], email],
  ["an Entra member's sign-in name, and not the unproved address", member, {}, [], signInName],
  ["an Entra member's proved address", { ...member, xms_edov: true }, {}, [], email],
  ["an Entra guest's proved address", { ...guest, xms_edov: '1' }, {}, [], email],
  ["the flag in Okta's user info", okta, { email, email_verified: true }, [], email],
  ['an address in a trusted domain, with no flag', okta, { email }, ours, email],
])('takes %s', async (_case, token, userInfo, domains, address) => {
  expect(await vouchedAddress(token, async () => userInfo, domains)).toBe(address);
});

it.each([
  ['no flag', okta, { email }, []],
  ['a false flag, even in a trusted domain', { email, email_verified: 'false' }, {}, ours],
  ['a false flag in the user info', okta, { email, email_verified: false }, ours],
  ['a flag that comes without its address', okta, { email_verified: true }, []],
  ['a domain that only ends like a trusted one', { email: 'ann@notexample.com' }, {}, ours],
  ['an Entra guest, even in a trusted domain', guest, { email }, ours],
  ["an Entra guest's unproved address", { ...guest, xms_edov: false }, {}, []],
  ['a personal Microsoft account', inTenant('9188040d-6c67-4c5b-b112-36a304b66dad'), {}, []],
  ['a tenant for customers', inTenant(member.tid, 'example.ciamlogin.com'), {}, []],
  ['an account of another tenant', { ...member, tid: 'another' }, {}, []],
])('refuses %s', async (_case, token, userInfo, domains) => {
  expect(await vouchedAddress(token, async () => userInfo, domains)).toBeUndefined();
});

it('asks only Entra ID for the profile', () => {
  expect([member.iss, okta.iss].map(scopesFor)).toEqual(['openid email profile', 'openid email']);
});
