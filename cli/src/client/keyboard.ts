import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { EXIT } from './exit-codes.js';
import { misuse } from './failure.js';

const { stdin, stderr } = process;
const [CTRL_C, CTRL_D] = ['\u0003', '\u0004'];

function interrupt(): never {
  stderr.write('\n');
  process.exit(EXIT.interrupted);
}

export async function readPiped(): Promise<string> {
  const bytes = await buffer(stdin);
  // Windows PowerShell writes UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw misuse('The input is not valid UTF-8. Save it as UTF-8, or hand the file to "vouch ingest".');
  }
}

export async function askLine(prompt: string, { initial = '', hidden = false } = {}): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: stdin, output: hidden ? nowhere : stderr, terminal: true });
  lines.on('close', interrupt);
  if (hidden) stderr.write(prompt);
  const answer = lines.question(prompt);
  lines.write(initial);
  const line = await answer;
  lines.off('close', interrupt).close();
  if (hidden) stderr.write('\n');
  return line;
}

/** Single key presses. What is pasted, or typed while no question is on the screen, is dropped. */
export class Keyboard {
  private waiting?: { keys: string[]; resolve: (key: string) => void };

  private readonly onKey = (data: Buffer) => {
    const key = data.toString().toLowerCase();
    if (key === CTRL_C || key === CTRL_D) interrupt();
    if (!this.waiting?.keys.includes(key)) return;
    this.waiting.resolve(key);
    this.waiting = undefined;
  };

  constructor() {
    this.listen();
  }

  async choose(prompt: string, keys: string[]): Promise<string> {
    stderr.write(prompt);
    const key = await new Promise<string>((resolve) => (this.waiting = { keys, resolve }));
    stderr.write(`${key}\n`);
    return key;
  }

  async line(prompt: string, initial?: string): Promise<string> {
    this.close();
    const line = await askLine(prompt, { initial });
    this.listen();
    return line.trim();
  }

  close(): void {
    stdin.off('data', this.onKey).setRawMode(false).pause();
  }

  private listen(): void {
    stdin.setRawMode(true).on('data', this.onKey).resume();
  }
}
