import { describe, expect, it } from 'vitest';
import { read } from '../reading/reading.js';
import { hasCredential } from './credentials.js';

// Keys are put together here, so that secret scanners do not take this file for a leak.
const body = (length) => 'Ab3dE6gH9'.repeat(9).slice(0, length);
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

describe('G3 credentials', () => {
  it.each([
    ...[
      'vouch_key_',
      'vouch_session_',
      'sk-',
      'sk-proj-',
      'sk-ant-api03-',
      'sk_live_',
      'ghp_',
      'github_pat_',
      'glpat-',
      'xoxb-',
      'AIza',
      'hf_',
      'npm_',
      'Bearer ',
    ].map((prefix) => `Use ${prefix}${body(36)} for now`),
    `AKIA${body(16).toUpperCase()}`,
    `s\u200bk-${body(10)}\u200b${body(20)}`,
    `${encode({ alg: 'HS256' })}.${encode({ sub: 'dana' })}.${body(43)}`,
    ['-----BEGIN OPENSSH', 'PRIVATE KEY-----'].join(' '),
    'postgres://app:tr0ub4dor@db.internal/app',
    'redis://:swordfish@cache',
    'https://portal.example/login?user=dana&password=swordfish',
    'The password is hunter2',
    'The wifi password is swordfish.',
    'The password for the staging admin panel is Tr0ub4dor&3, change it soon',
    'Password: correct-horse-battery-staple until Friday',
    'The passphrase is "open sesame"',
    'I changed the password to Winter2026!',
    'Log in as admin with password S3cret!x',
    'DB_PASSWORD=swordfish',
    'dbPassword: "swordfish"',
    '{"password": "swordfish"}',
    'раsswоrd is hunter2',
    `api_key = ${body(24)}`,
    `The API key for the billing sandbox is ${body(24)}`,
    `AWS_SECRET_ACCESS_KEY=${body(40)}`,
    'The PIN is 4821',
    'The staging login is admin / Winter2026!',
    'Credentials for the CMS: dana:Tr0ub4dor',
    'Log in with ops and S3cret!x',
    `Refresh with 1//0g${body(60)} when it expires.`,
  ])('finds one in %j', (text) => {
    expect(hasCredential(read(text))).toBe(true);
  });

  it.each([
    'The password is kept in the vault',
    'The password is in 1Password',
    'The password is required.',
    'The password was changed.',
    'The password for the portal is wrong.',
    'Password reset emails are slow',
    'Passwords must have 12 characters',
    'Rotate the password 2026-03-01',
    'Send the password to dana@client.example',
    'Use a password manager',
    'The login is slow and unreliable',
    'Login: SSO / OAuth2',
    'Sign-in with Google and Microsoft',
    'The login is at example.com/login2026',
    'Log in as dana, dana@client.example',
    'password: <your password>',
    'postgres://app:${DB_PASSWORD}@db/app',
    'api_key = process.env.API_KEY_2',
    'The API key is rotated every 90 days',
    'The token budget is 4000',
    'Our risk-assessment-framework-2026 and sk-learn notes',
    'The secret is consistency.',
    'https://example.com:8080/a@b',
    'Commit 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b',
  ])('finds none in %j', (text) => {
    expect(hasCredential(read(text))).toBe(false);
  });
});
