/** Counts what each workspace holds of something that all share. */
export class Shares {
  private readonly held = new Map<string, number>();
  private count = 0;

  get total(): number {
    return this.count;
  }

  of(workspace: string): number {
    return this.held.get(workspace) ?? 0;
  }

  /** A workspace leaves free as much as it holds: one alone gets half, the next half of the rest, and so on. */
  hasRoomFor(workspace: string, capacity: number): boolean {
    return this.of(workspace) < capacity - this.count;
  }

  add(workspace: string, change: 1 | -1): void {
    const held = this.of(workspace) + change;
    if (held > 0) this.held.set(workspace, held);
    else this.held.delete(workspace);
    this.count += change;
  }

  async holding<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
    this.add(workspace, 1);
    try {
      return await work();
    } finally {
      this.add(workspace, -1);
    }
  }
}
