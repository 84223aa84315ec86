/** Shorter than a probe waits, so that a stalled server gets an answer and not silence. */
const LONGEST_CHECK_MS = 2000;

type Check = () => boolean | Promise<boolean>;

function passesInTime(check: Check): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_CHECK_MS, false);
    void Promise.resolve()
      .then(check)
      .then(resolve, () => resolve(false))
      .finally(() => clearTimeout(timer));
  });
}

/** The readiness of one process. Under `vouch up` all services share one. */
export class Health {
  private readonly checks: { service: string; check: Check }[] = [];

  require(service: string, check: Check): void {
    this.checks.push({ service, check });
  }

  /** The services of this process that cannot take requests now. */
  async notReady(): Promise<string[]> {
    const failing = await Promise.all(
      this.checks.map(async ({ service, check }) => {
        return (await passesInTime(check)) ? [] : [service];
      }),
    );
    return [...new Set(failing.flat())];
  }
}
