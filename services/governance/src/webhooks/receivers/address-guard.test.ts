// Nothing here opens a connection: the guard is a pure function, and each resolver is a list.
import { describe, expect, it } from 'vitest';
import { readSettings } from '#platform';
import { governanceSettings } from '../../shared/index.js';
import { fixedAddresses, permittedAddresses } from './address-guard.js';
import { findAddresses, PrivateAddress } from './find-addresses.js';

const allowing = (list) =>
  readSettings(governanceSettings, { VOUCH_WEBHOOK_ALLOWED_HOSTS: list }).VOUCH_WEBHOOK_ALLOWED_HOSTS ?? [];

function passes(host, list = '', addresses = undefined) {
  const url = new URL(`https://${host}/hook`);
  return permittedAddresses(url, addresses ?? fixedAddresses(url), allowing(list)).length > 0;
}

const words = (text) => text.trim().split(/\s+/);

describe('the address guard', () => {
  it.each(
    words(`
      127.0.0.1 127.255.0.9 localhost LOCALHOST. app.localhost 0.0.0.0 0 127.1 2130706433 0x7f.0.0.1 0177.0.0.1
      10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.7 100.64.0.1 198.18.0.1 192.0.0.8 224.0.0.1
      240.0.0.1 255.255.255.255 168.63.129.16 public.example@10.0.0.1
      [::1] [::] [fe80::1] [fd00::1] [fec0::1] [ff02::1] [::ffff:10.0.0.1] [::ffff:7f00:1] [::10.0.0.1]
      [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:a00:1::] [2001::1] [2001:db8::1]`),
  )('P11 refuses %s', (host) => expect(passes(host)).toBe(false));

  it.each(
    words('11.0.0.1 172.15.255.255 172.32.0.1 100.128.0.1 [2a00::1] [::ffff:11.0.0.1] [64:ff9b::11.0.0.1]'),
  )('P11 permits the public %s', (host) => expect(passes(host)).toBe(true));

  it.each([
    ['10.1.2.3', '10.1.2.3', true],
    ['10.1.2.4', '10.1.2.3', false],
    ['10.1.2.3', 'other.corp, 10.1.0.0/16', true],
    ['10.2.0.1', '10.1.0.0/16', false],
    ['[::ffff:10.1.2.3]', '10.1.0.0/16', true],
    ['[::1]', '::1', true],
    ['[::1]:8443', '[::1]:8443', true],
    ['[fd00::5]', 'fd00::/8', true],
    ['localhost', '127.0.0.1', true],
    ['127.0.0.1', 'localhost', false],
    ['10.1.2.3', '10.1.2.3:443', true],
    ['10.1.2.3', '10.1.2.3:80', false],
    ['localhost:5432', 'localhost:7800', false],
    ['Chat.corp.', 'CHAT.corp', true, ['10.0.0.1']],
    ['chat.corp.example', 'chat.corp', false, ['10.0.0.1']],
    ['my.chat.corp', 'chat.corp', false, ['10.0.0.1']],
    ['chat.corp', '10.0.0.0/8', true, ['10.0.0.1']],
  ])('P11 judges %s, where %s is allowed, as %s', (host, list, expected, addresses) =>
    expect(passes(host, list, addresses)).toBe(expected),
  );

  it.each(['http://chat.corp', '*.corp', '10.0.0.0/33', 'chat.corp:99999', '10/8'])(
    'does not start with %s as an allowed host',
    (entry) =>
      expect(() => allowing(`localhost,${entry}`)).toThrow('VOUCH_WEBHOOK_ALLOWED_HOSTS: entry 2 must be'),
  );

  it('P11 judges a name by what it resolves to each time, and leaves out its private addresses', async () => {
    const answers = [['11.0.0.1'], ['10.0.0.1', '11.0.0.1', '::1'], ['10.0.0.1'], []];
    const find = () => findAddresses(new URL('https://hooks.example'), [], async () => answers.shift());
    expect(await find()).toEqual(['11.0.0.1']);
    expect(await find()).toEqual(['11.0.0.1']);
    await expect(find()).rejects.toThrow(PrivateAddress);
    expect(await find()).toEqual([]);
  });
});
