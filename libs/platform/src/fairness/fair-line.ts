/** A line in which workspaces take turns, each with its own items in order of arrival. */
export class FairLine<Item> {
  /** In the order of their next turn. None is empty. */
  private readonly lines = new Map<string, Item[]>();
  private count = 0;

  get length(): number {
    return this.count;
  }

  lengthOf(workspace: string): number {
    return this.lines.get(workspace)?.length ?? 0;
  }

  /** How many items would be taken before one that this workspace adds now. */
  aheadOf(workspace: string): number {
    const rounds = this.lengthOf(workspace) + 1;
    return [...this.lines.values()].reduce((ahead, { length }) => ahead + Math.min(length, rounds), 0);
  }

  add(workspace: string, item: Item): void {
    const line = this.lines.get(workspace);
    if (line) line.push(item);
    else this.lines.set(workspace, [item]);
    this.count++;
  }

  take(mayGo: (workspace: string) => boolean = () => true): Item | undefined {
    for (const [workspace, line] of this.lines) {
      if (!mayGo(workspace)) continue;
      const item = line.shift();
      this.count--;
      this.lines.delete(workspace);
      if (line.length > 0) this.lines.set(workspace, line);
      return item;
    }
    return undefined;
  }

  remove(workspace: string, item: Item): void {
    const line = this.lines.get(workspace) ?? [];
    const place = line.indexOf(item);
    if (place < 0) return;
    line.splice(place, 1);
    this.count--;
    if (line.length === 0) this.lines.delete(workspace);
  }
}
