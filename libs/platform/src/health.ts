type Check = () => boolean | Promise<boolean>;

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
        const passed = await Promise.resolve()
          .then(check)
          .catch(() => false);
        return passed ? [] : [service];
      }),
    );
    return [...new Set(failing.flat())];
  }
}
