import { describe, expect, it } from 'vitest';
import { refusalOf } from './refusal.js';

const LIMITS = { note: 10_000, document: 50_000, transcript: 150_000 };
const refusal = (text, kind = 'note') => refusalOf(text, kind, LIMITS);
const misread = (text) => Buffer.from(text).toString('latin1');

describe('G2 limits', () => {
  it.each(Object.entries(LIMITS))('counts the characters of a %s, not its UTF-16 units', (kind, limit) => {
    expect(refusal('🙂'.repeat(limit), kind)).toBeNull();
    expect(refusal('🙂'.repeat(limit + 1), kind)).toEqual({
      code: 'too_large',
      reason: expect.stringContaining(`${limit / 1000},000 characters`),
    });
  });

  it('refuses a fragment only when it is blank or cannot be stored', () => {
    expect(refusal('asdfghjkl '.repeat(20_000), 'fragment')).toBeNull();
    expect(refusal(' ', 'fragment').code).toBe('invalid_request');
    expect(refusal('a\0b', 'fragment').code).toBe('garbled');
  });

  it.each(['', ' \n\t', '\u200b\u2060\ufeff', '\u3164\u00a0'])('calls %j empty', (text) => {
    expect(refusal(text)).toEqual({ code: 'invalid_request', reason: 'is empty' });
  });
});

describe('G2 garbled text', () => {
  it.each([
    'The plan\0 is fine',
    '\u0089PNG\r\n\u001a\n\u0001\u0002IHDR\u0003\u0008\u0006',
    '\ufffd\ufffd\ufffdJFIF\ufffd\ufffd x\ufffd',
    misread('Бюджет утверждён на третий квартал'),
    misread('预算已经批准'),
    'Ã©Ã¨ Ã¢â‚¬â„¢ Ã¼Ã¶ â€œ',
    'asdfghjkl',
    'qwertyuiop asdfghjkl zxcvbnm',
    'asdkjfh alskdjfh laksjdhf qpwoeiru',
    'sdf;lkj sdflkj wer;lkj',
    'xkcdqz wvbnmt prtkl zzxqj',
    'JKHSDFKJH SDKFJHSDF',
    'asdf asdf asdf asdf',
    'fjdksla fjdkslaf jdksl ghfjdk',
    'a'.repeat(200),
    '!@#$%^&*()_+{}|:<>?',
    'x8#k@ z9$!q ^&*j %%~w @#f',
    '???? ?????? ??? ?????',
  ])('refuses %j', (text) => {
    expect(refusal(text)?.code).toBe('garbled');
  });

  it.each([
    'ok',
    'k',
    '?',
    '...',
    '+1',
    '42',
    'Mm-hmm .',
    'Hmmmmmmmmmm',
    'hahahahahahahaha',
    'Nooooooooooo!',
    '👍🎉🚀',
    '👨‍👩‍👧‍👦 ❤️ 🇯🇵',
    '¯\\_(ツ)_/¯',
    '预算已经批准',
    'Бюджет утверждён',
    'تمت الموافقة على الميزانية',
    'งบประมาณได้รับการอนุมัติแล้ว',
    'Strč prst skrz krk',
    'W Szczebrzeszynie chrzaszcz brzmi w trzcinie',
    'Mae cwmwl gwyn dros Ynys Mon',
    'Geschwindigkeitsbegrenzung Herbstzeitlose',
    'Geschichtsschreibung',
    'Ngân sách đã được duyệt',
    'À côté, l’été « déjà » passé… NÃO, AÇÃO',
    'strengths lengths rhythms',
    'Krzysztof Brzeczyszczykiewicz',
    'Intellectual property',
    'HTML CSS HTTPS GDPR SMTP',
    'npm pnpm ssh kubectl psql nginx',
    'psql mysql sqlite postgresql',
    'XMLHttpRequest',
    'for (let i = 0; i < n; i++) { a[i] ^= b[i] & ~c; }',
    '^[\\w.%+-]+@[\\w-]+\\.[a-z]{2,}$',
    'https://example.com/x7Kq?zxcv=qwrt',
    '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08',
    '0b9e5c1e-7a54-4c0e-9d55-3f6d2f1b8a77',
    '| a | b |\n|---|---|\n| 1 | 2 |',
    '\u001b[32mPASS\u001b[0m \u001b[2m12 tests\u001b[0m',
    'The client isnâ€™t sure about the cafÃ© photo, and wonâ€™t sign until we replace it with the terrace.',
    'The test account is called asdfghjkl for now',
  ])('accepts %j', (text) => {
    expect(refusal(text)).toBeNull();
  });
});
