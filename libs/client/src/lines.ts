import { unreachable } from './error.js';

/** The lines of an answer as they arrive. One that is broken off throws, and so never passes for whole. */
export async function* linesOf({ body, url }: Response, signal?: AbortSignal): AsyncGenerator<string> {
  let rest = '';
  try {
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = text.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw unreachable(new URL(url).origin, error);
  }
  if (rest) yield rest;
}
