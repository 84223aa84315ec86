import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it neither throws nor gives false or null, and gives what it gave. */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = 45_000): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 1.5, 250)) {
    try {
      const result = await check();
      if (result !== false && result !== null) return result;
      throw new Error(`Still ${String(result)} after ${timeoutMs} ms: ${check.toString()}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}
