// npm passes on the Ctrl-C that the terminal has already delivered.
const ECHO_MS = 1000;

/** Resolves at the first request to stop. Another one, made later, ends the process at once. */
export function stopRequested(): Promise<void> {
  let firstAt: number | undefined;
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        firstAt ??= Date.now();
        if (signal === 'SIGINT' && Date.now() - firstAt > ECHO_MS) process.exit(130);
        resolve();
      });
    }
  });
}
