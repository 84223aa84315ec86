import { VouchError } from '#client';
import {
  connect,
  credentialsPath,
  forgetCredentials,
  saveCredentials,
  savedCredentials,
  serverUrl,
} from '../client/credentials.js';
import { misuse } from '../client/failure.js';
import { askLine, readPiped } from '../client/keyboard.js';
import { print, type Printing } from '../client/output.js';
import { messageOf, notice } from '../terminal.js';

interface Options extends Printing {
  url?: string;
  email?: string;
  workspace?: string;
  withToken?: boolean;
}

/** Never an argument, which other users and the shell's history would see. */
const readSecret = async (prompt: string): Promise<string> =>
  process.stdin.isTTY ? askLine(prompt, { hidden: true }) : (await readPiped()).replace(/\r?\n$/, '');

async function signIn(url: string, { email, workspace }: Options): Promise<string> {
  if (!email && !process.stdin.isTTY) throw misuse('Give --email, and the password on standard input.');
  if (process.stdin.isTTY) notice(`Signing in to ${url}`);
  email ??= await askLine('Email: ');
  const password = await readSecret('Password: ');
  return (await connect({ url, token: '' }).signIn({ email, password, workspace }, { retries: 0 })).token;
}

export async function login(options: Options): Promise<void> {
  const url = serverUrl(options.url);
  const token = options.withToken ? (await readSecret('Key: ')).trim() : await signIn(url, options);
  const me = await connect({ url, token }).getMe();
  saveCredentials({ url, token });
  const who = me.key ? `the key "${me.key.name}" of ${me.person.name}` : me.person.name;
  print(options, me, `Signed in to ${me.workspace} as ${who}. The token is in ${credentialsPath()}.`);
  if (process.env.VOUCH_TOKEN) notice('VOUCH_TOKEN is set, and is used in its place until you unset it.');
}

export async function logout(options: Printing): Promise<void> {
  const saved = savedCredentials();
  forgetCredentials();
  if (saved) {
    await connect(saved)
      .signOut()
      .catch((error: unknown) => {
        const hadEnded = error instanceof VouchError && error.code === 'unauthenticated';
        if (!hadEnded) notice(`The token itself is still valid: ${messageOf(error)}`);
      });
  }
  print(options, {}, saved ? 'The token is forgotten.' : 'No token was saved.');
}
